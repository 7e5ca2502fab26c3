package sluice.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/**
 * Carries undecodable bytes through decoded text as lone low surrogates, which no real text holds.
 * Their record can then be found like any other, and written back as it came.
 */
final class StrayBytes {
  private StrayBytes() {}

  static char standIn(byte stray) {
    return (char) (Character.MIN_LOW_SURROGATE + Byte.toUnsignedInt(stray));
  }

  /** Where the next lone surrogate is, or the end. */
  static int next(char[] text, int from, int end) {
    int at = from;
    while (at < end) {
      if (!Character.isSurrogate(text[at])) {
        at++;
      } else if (at + 1 < end && Character.isSurrogatePair(text[at], text[at + 1])) {
        at += 2;
      } else {
        break;
      }
    }
    return at;
  }

  /** The text in UTF-8, with each stray byte as it was. */
  static byte[] encode(char[] text, int start, int end) {
    ByteArrayOutputStream out = new ByteArrayOutputStream(end - start);
    int from = start;
    while (from < end) {
      int stray = next(text, from, end);
      out.writeBytes(new String(text, from, stray - from).getBytes(UTF_8));
      if (stray < end) {
        out.write(text[stray] - Character.MIN_LOW_SURROGATE);
      }
      from = stray + 1;
    }
    return out.toByteArray();
  }
}
