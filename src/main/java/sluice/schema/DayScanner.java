package sluice.schema;

import java.time.Year;
import org.jspecify.annotations.Nullable;

/** Reads the date with which a text starts: ISO 8601, or with the year last in a named order. */
final class DayScanner {
  static final int NONE = -1;

  private static final int[] DAYS_BEFORE_MONTH = {
    0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365
  };
  private static final int DAYS_BEFORE_1970 = 719_528;
  private static final int ISO_LENGTH = "2024-12-31".length();

  private final @Nullable DateOrder order;
  private int day;

  DayScanner(@Nullable DateOrder order) {
    this.order = order;
  }

  @Nullable DateOrder order() {
    return order;
  }

  /** Days from 1970. */
  int day() {
    return day;
  }

  /** Where the date ends, or {@link #NONE}. */
  int scan(char[] text, int start, int end) {
    if (end - start >= ISO_LENGTH && text[start + 4] == '-' && text[start + 7] == '-') {
      boolean real = set(year(text, start), pair(text, start + 5), pair(text, start + 8));
      return real ? start + ISO_LENGTH : NONE;
    }
    return order == null || end - start < "1/1/2024".length() ? NONE : yearLast(text, start, end);
  }

  private int yearLast(char[] text, int start, int end) {
    int firstMark = endOfPart(text, start);
    int secondMark = endOfPart(text, firstMark + 1);
    char mark = text[firstMark];
    if (secondMark + 5 > end || text[secondMark] != mark || "/.-".indexOf(mark) < 0) {
      return NONE;
    }
    int first = part(text, start, firstMark);
    int second = part(text, firstMark + 1, secondMark);
    int year = year(text, secondMark + 1);
    boolean real = order == DateOrder.DMY ? set(year, second, first) : set(year, first, second);
    return real ? secondMark + 5 : NONE;
  }

  private boolean set(int year, int month, int dayOfMonth) {
    if (year < 0 || month < 1 || month > 12 || dayOfMonth < 1) {
      return false;
    }
    int leapDay = Year.isLeap(year) ? 1 : 0;
    int dayOfYear = DAYS_BEFORE_MONTH[month - 1] + (month > 2 ? leapDay : 0) + dayOfMonth;
    int earlierLeapDays = (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400;
    day = year * 365 + earlierLeapDays + dayOfYear - 1 - DAYS_BEFORE_1970;
    return dayOfYear <= DAYS_BEFORE_MONTH[month] + (month > 1 ? leapDay : 0);
  }

  /** The end of a part that has one digit or two. */
  static int endOfPart(char[] text, int start) {
    return start + (NumberScanner.isDigit(text[start + 1]) ? 2 : 1);
  }

  /** The value of one digit or two; negative if they are not digits. */
  static int part(char[] text, int start, int end) {
    if (end - start == 2) {
      return pair(text, start);
    }
    return NumberScanner.isDigit(text[start]) ? text[start] - '0' : NONE;
  }

  /** The value of two digits; negative if they are not digits. */
  static int pair(char[] text, int at) {
    int tens = text[at] - '0';
    int ones = text[at + 1] - '0';
    return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? NONE : tens * 10 + ones;
  }

  private static int year(char[] text, int at) {
    int century = pair(text, at);
    int rest = pair(text, at + 2);
    return (century | rest) < 0 ? NONE : century * 100 + rest;
  }
}
