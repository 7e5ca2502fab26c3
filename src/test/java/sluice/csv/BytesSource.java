package sluice.csv;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** A file in memory. Its size sets the reader's buffers, so a false one moves their edges. */
@SuppressWarnings("ArrayRecordComponent")
record BytesSource(byte[] bytes, long size) implements Source {
  static BytesSource of(byte[] bytes) {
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
