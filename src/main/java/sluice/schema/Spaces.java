package sluice.schema;

/** The blank characters around a cell's value. */
final class Spaces {
  private Spaces() {}

  static boolean is(char c) {
    if (c > ' ') {
      return c >= 0xA0 && Character.isSpaceChar(c);
    }
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
  }

  /** Where the value starts. */
  static int skip(char[] text, int start, int end) {
    int at = start;
    while (at < end && is(text[at])) {
      at++;
    }
    return at;
  }

  /** Where the value ends. */
  static int skipBack(char[] text, int start, int end) {
    int at = end;
    while (at > start && is(text[at - 1])) {
      at--;
    }
    return at;
  }
}
