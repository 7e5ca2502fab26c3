package sluice.schema;

/** The blank characters around a cell's value. */
final class Spaces {
  private Spaces() {}

  static boolean is(char c) {
    // Short enough to be compiled into every caller.
    return (char) (c - '!') >= 0xA0 - '!' && isBlank(c);
  }

  private static boolean isBlank(char c) {
    return c > ' ' ? Character.isSpaceChar(c) : c == ' ' || c == '\t' || c == '\n' || c == '\r';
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
