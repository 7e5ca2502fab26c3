package sluice.csv;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** A file in memory. Its size sets the reader's buffers, so a false one moves their edges. */
@SuppressWarnings("ArrayRecordComponent")
public record BytesSource(byte[] bytes, long size) implements Source {
  public static BytesSource of(byte[] bytes) {
    return new BytesSource(bytes, bytes.length);
  }

  static BytesSource of(String text) {
    return of(text.getBytes(StandardCharsets.UTF_8));
  }

  @Override
  public InputStream open() {
    return new ByteArrayInputStream(bytes);
  }
}
