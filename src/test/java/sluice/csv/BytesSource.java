package sluice.csv;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** A file in memory. Its size sets the reader's buffers, so a false one moves their edges. */
@SuppressWarnings("ArrayRecordComponent")
public record BytesSource(byte[] bytes, long size, FileLimits limits) implements Source {
  static final FileLimits USUAL =
      new FileLimits(Long.MAX_VALUE, 500, 4096, new Lengths(4_000_000, 4_000_000));

  BytesSource(byte[] bytes, long size) {
    this(bytes, size, USUAL);
  }

  public static BytesSource of(byte[] bytes) {
    return new BytesSource(bytes, bytes.length);
  }

  static BytesSource of(String text) {
    return of(text.getBytes(StandardCharsets.UTF_8));
  }

  public BytesSource with(FileLimits other) {
    return new BytesSource(bytes, size, other);
  }

  @Override
  public InputStream open() {
    return new ByteArrayInputStream(bytes);
  }
}
