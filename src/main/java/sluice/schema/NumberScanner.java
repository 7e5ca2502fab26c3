package sluice.schema;

import com.fasterxml.jackson.core.io.NumberInput;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads a decimal number, in time linear in its text whatever its exponent. */
final class NumberScanner extends Scanner {
  private static final Words NAN = Words.of("nan");
  private static final Words INFINITY = Words.of("inf", "infinity");
  private static final int NO_GROUPS = -1;

  /** Any larger exponent is read as this one, which no column holds either. */
  private static final int EXPONENT_CAP = 100_000_000;

  /** A little more than a double's: a larger exponent is part of a code, not of a measurement. */
  private static final int PLAIN_EXPONENT = 400;

  private static final BigDecimal BEYOND_ALL = BigDecimal.ONE.scaleByPowerOfTen(10 * EXPONENT_CAP);

  private final char decimalChar;
  private final int groupChar;
  private final Digits digits = new Digits();
  private boolean finite;
  private double special;

  NumberScanner(Spelling spelling) {
    decimalChar = spelling.decimalChar();
    Character group = spelling.groupChar();
    groupChar = group == null ? NO_GROUPS : group;
  }

  @Override
  boolean scan(char[] text, int start, int end) {
    if (start == end) {
      return malformed();
    }
    boolean negative = text[start] == '-';
    int first = negative || text[start] == '+' ? start + 1 : start;
    int at = first;
    long unscaled = 0;
    for (; at < end && isDigit(text[at]); at++) {
      unscaled = unscaled * 10 + (text[at] - '0');
    }
    int whole = at - first;
    if (groupChar != NO_GROUPS && at < end && isGroupMark(text[at])) {
      for (int last = groupsEnd(text, first, at, end); at < last; at++) {
        if (isDigit(text[at])) {
          unscaled = unscaled * 10 + (text[at] - '0');
          whole++;
        }
      }
    }
    boolean pointed = at < end && text[at] == decimalChar;
    int fraction = 0;
    if (pointed) {
      for (at++; at < end && isDigit(text[at]); at++) {
        unscaled = unscaled * 10 + (text[at] - '0');
        fraction++;
      }
    }
    if (whole + fraction == 0) {
      return word(text, first, end, negative);
    }
    finite = true;
    digits.set(text, first, at, negative, unscaled, whole + fraction, fraction);
    // A plus marks a phone number, leading zeros a code, and a last dot an ordinal.
    boolean plain =
        text[start] != '+' && (whole < 2 || text[first] != '0') && pointed == (fraction > 0);
    if (at < end) {
      return exponent(text, at, end, plain && pointed, plain && whole == 1);
    }
    if (!plain) {
      return found(Shape.TEXT);
    }
    return found(!pointed && digits.fitLong() ? Shape.INTEGER : decimalIfHeld());
  }

  /**
   * Where the grouped digits end, or {@code mark} if they are not grouped in threes, or as in India
   * in twos and a last three. So 1,5 is never taken for 15.
   */
  private int groupsEnd(char[] text, int first, int mark, int end) {
    if (mark == first || mark - first > 3 || text[first] == '0') {
      return mark;
    }
    int at = mark;
    int size = 0;
    while (at < end && isGroupMark(text[at])) {
      int previous = size;
      int group = ++at;
      while (at < end && isDigit(text[at])) {
        at++;
      }
      size = at - group;
      if (size > 3 || size < Math.max(2, previous)) {
        return mark;
      }
    }
    return size == 3 ? at : mark;
  }

  private boolean isGroupMark(char c) {
    // Spreadsheets group with one of several no-break spaces, which all look like a space.
    return c == groupChar || (Character.isSpaceChar(groupChar) && Character.isSpaceChar(c));
  }

  /** 1.5E3 and 1e-05 are plain numbers, but 12E345 may as well be a code. */
  private boolean exponent(char[] text, int mark, int end, boolean plain, boolean plainIfSigned) {
    if ((text[mark] != 'e' && text[mark] != 'E') || mark + 1 == end) {
      return malformed();
    }
    boolean signed = text[mark + 1] == '-' || text[mark + 1] == '+';
    int first = mark + (signed ? 2 : 1);
    int exponent = 0;
    for (int at = first; at < end; at++) {
      if (!isDigit(text[at])) {
        return malformed();
      }
      exponent = Math.min(exponent * 10 + (text[at] - '0'), EXPONENT_CAP);
    }
    if (first == end) {
      return malformed();
    }
    digits.shift(text[mark + 1] == '-' ? -exponent : exponent);
    boolean measurement = (plain || (plainIfSigned && signed)) && exponent <= PLAIN_EXPONENT;
    return found(measurement ? decimalIfHeld() : Shape.TEXT);
  }

  private Shape decimalIfHeld() {
    return digits.fitAnyDecimal() ? Shape.DECIMAL : Shape.TEXT;
  }

  private boolean word(char[] text, int start, int end, boolean negative) {
    if (INFINITY.hasInAnyCase(text, start, end)) {
      special = negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    } else if (NAN.hasInAnyCase(text, start, end)) {
      special = Double.NaN;
    } else {
      return malformed();
    }
    finite = false;
    return found(Shape.TEXT);
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  /** Whether the value is in {@link #digits}, and not in {@link #special}. */
  boolean finite() {
    return finite;
  }

  Digits digits() {
    return digits;
  }

  /** NaN or an infinity. */
  double special() {
    return special;
  }

  /** The nearest double or float to the finite value that was scanned from this text. */
  double nearest(char[] text, int start, int end, boolean single) {
    if (decimalChar == '.' && groupChar == NO_GROUPS) {
      return parse(text, start, end - start, single);
    }
    char[] respelt = canonical().toCharArray();
    return parse(respelt, 0, respelt.length, single);
  }

  private static double parse(char[] text, int start, int length, boolean single) {
    return single
        ? NumberInput.parseFloat(text, start, length, true)
        : NumberInput.parseDouble(text, start, length, true);
  }

  @Override
  String canonical() {
    return finite ? digits.toString() : Double.toString(special);
  }

  @Override
  @Nullable BigDecimal rank() {
    if (finite) {
      return digits.toBigDecimal();
    }
    if (Double.isNaN(special)) {
      return null;
    }
    return special > 0 ? BEYOND_ALL : BEYOND_ALL.negate();
  }
}
