package sluice.csv;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;
import sluice.schema.SluiceException;

/**
 * The bytes of a file's text, unpacked, and how much of the stored file they took. Everything in
 * this package reads a {@link Source} through here.
 */
final class Content extends InputStream {
  private static final int SIGNATURE_BYTES = 4;
  private static final int TRIAL_BYTES = 1 << 20;

  private final StoredBytes stored;
  private final PackedBytes packed;
  private final InputStream text;
  private final @Nullable String packing;

  Content(Source source) {
    stored = new StoredBytes(source);
    try {
      InputStream in = new BufferedInputStream(stored);
      in.mark(SIGNATURE_BYTES);
      byte[] start = in.readNBytes(SIGNATURE_BYTES);
      in.reset();
      packing = Formats.packing(start);
      packed = new PackedBytes(in, source.limits());
      text = packing == null ? in : unpack(packing, packed);
    } catch (IOException e) {
      stored.close();
      throw damaged(e);
    } catch (RuntimeException e) {
      stored.close();
      throw e;
    }
  }

  /**
   * Unpacks the start of a packed file for nothing. Loading is a hundred times slower, and would
   * take minutes to find that a small file unpacks to too much.
   */
  static void tryUnpacking(Source source) {
    byte[] unused = new byte[64 * 1024];
    try (Content content = new Content(source)) {
      boolean more = true;
      while (more && content.packed.taken() < TRIAL_BYTES) {
        more = content.read(unused, 0, unused.length) >= 0;
      }
    }
  }

  /** The JDK's gzip reader takes a damaged later member for the end of the file. */
  private static InputStream unpack(String packing, PackedBytes in) throws IOException {
    return packing.equals(Formats.ZIP)
        ? new ZippedFile(in)
        : GzipCompressorInputStream.builder()
            .setInputStream(in)
            .setDecompressConcatenated(true)
            .get();
  }

  /** {@code gzip} or {@code zip}, if the file is packed. */
  @Nullable String packing() {
    return packing;
  }

  @Override
  public int read() {
    byte[] one = upTo(1);
    return one.length == 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    try {
      int count = text.read(into, offset, length);
      if (packing != null && count > 0) {
        packed.unpackedTo(count);
      }
      return count;
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  /** The next so many bytes, or all that are left. */
  byte[] upTo(int count) {
    try {
      return readNBytes(count);
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  /** The share of the stored file that has been read, from 0 to 1. */
  double progress() {
    return stored.progress();
  }

  @Override
  public void close() {
    try (stored) {
      text.close();
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  /** {@link StoredBytes} throws no IOException, so this one is about what the bytes say. */
  private static SluiceException damaged(IOException cause) {
    return new SluiceException(
        "damaged-file",
        "The compressed file is cut short or damaged. Download or compress it again, and send the"
            + " new copy.",
        cause);
  }
}
