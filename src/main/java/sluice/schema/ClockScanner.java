package sluice.schema;

import static sluice.schema.DayScanner.pair;

/** Reads a time of day, with any fraction of a second and an optional offset. */
final class ClockScanner {
  static final int TICK_DIGITS = 7;

  private static final Words UTC = Words.of("z", "utc", "gmt");
  private static final int MAX_OFFSET = 18 * 3600;

  private long ticks;
  private int fractionDigits;
  private boolean hasSeconds;
  private boolean padded;
  private boolean hasOffset;
  private int offset;

  /** Takes the value that a date without a time has. */
  void midnight() {
    ticks = 0;
    fractionDigits = 0;
    hasOffset = false;
    offset = 0;
  }

  boolean scan(char[] text, int start, int end) {
    midnight();
    if (end - start < "0:00".length()) {
      return false;
    }
    int colon = DayScanner.endOfPart(text, start);
    if (text[colon] != ':' || colon + 3 > end) {
      return false;
    }
    int at = colon + 3;
    padded = colon == start + 2;
    hasSeconds = at + 3 <= end && text[at] == ':';
    int hour = DayScanner.part(text, start, colon);
    int minute = pair(text, colon + 1);
    int second = hasSeconds ? pair(text, at + 1) : 0;
    if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
      return false;
    }
    ticks = (hour * 3600 + minute * 60 + second) * Storage.TICKS_PER_SECOND;
    if (hasSeconds) {
      at += 3;
      if (at + 1 < end
          && (text[at] == '.' || text[at] == ',')
          && NumberScanner.isDigit(text[at + 1])) {
        at = fraction(text, at + 1, end);
      }
    }
    return at == end || offset(text, text[at] == ' ' ? at + 1 : at, end);
  }

  private int fraction(char[] text, int start, int end) {
    int unit = (int) Storage.TICKS_PER_SECOND;
    int at = start;
    for (; at < end && NumberScanner.isDigit(text[at]); at++) {
      unit /= 10;
      if (text[at] != '0') {
        ticks += (long) unit * (text[at] - '0');
        fractionDigits = at + 1 - start;
      }
    }
    return at;
  }

  /** Z, or a sign and then 05, 0530, 05:30 or 05:30:15. */
  private boolean offset(char[] text, int start, int end) {
    hasOffset = true;
    int length = end - start - 1;
    if (length < 2 || (text[start] != '+' && text[start] != '-')) {
      return UTC.hasInAnyCase(text, start, end);
    }
    boolean withSeconds = length == 8 && text[start + 6] == ':';
    boolean withColon = (length == 5 || withSeconds) && text[start + 3] == ':';
    if (!withColon && length != 2 && length != 4) {
      return false;
    }
    int hours = pair(text, start + 1);
    int minutes = length == 2 ? 0 : pair(text, start + (withColon ? 4 : 3));
    int seconds = withSeconds ? pair(text, start + 7) : 0;
    int total = hours * 3600 + minutes * 60 + seconds;
    offset = text[start] == '-' ? -total : total;
    return (hours | minutes | seconds) >= 0 && minutes < 60 && seconds < 60 && total <= MAX_OFFSET;
  }

  /** From midnight; exact if there are at most {@link #TICK_DIGITS} fraction digits. */
  long ticks() {
    return ticks;
  }

  /** Not counting trailing zeros. */
  int fractionDigits() {
    return fractionDigits;
  }

  boolean hasSeconds() {
    return hasSeconds;
  }

  /** Whether the hour has two digits. */
  boolean padded() {
    return padded;
  }

  boolean hasOffset() {
    return hasOffset;
  }

  /** In seconds east of UTC. */
  int offset() {
    return offset;
  }
}
