package sluice.csv;

import java.io.IOException;
import java.io.InputStream;
import sluice.schema.SluiceException;

/**
 * The bytes of a file's text, and how much of the stored file they took. Everything in this package
 * reads a {@link Source} through here.
 */
final class Content extends InputStream {
  private final InputStream stored;
  private final long size;
  private long taken;

  Content(Source source) throws IOException {
    size = source.size();
    stored = source.open();
  }

  static SluiceException unreadable(IOException cause) {
    return new SluiceException(
        "unreadable-file", "The stored file could not be read. Upload it again.", cause);
  }

  @Override
  public int read() throws IOException {
    int next = stored.read();
    taken += next < 0 ? 0 : 1;
    return next;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = stored.read(into, offset, length);
    taken += Math.max(count, 0);
    return count;
  }

  /** The share of the stored file that has been read, from 0 to 1. */
  double progress() {
    return taken >= size ? 1 : (double) taken / size;
  }

  @Override
  public void close() throws IOException {
    stored.close();
  }
}
