package sluice.api;

import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A file that is still on its way: a form's part, or a whole body. */
record SentFile(@Nullable String name, InputStream content) {}
