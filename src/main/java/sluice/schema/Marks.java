package sluice.schema;

import static sluice.schema.Shape.ADDRESS;
import static sluice.schema.Shape.EITHER_COMMA;
import static sluice.schema.Shape.EITHER_DOT;
import static sluice.schema.Shape.ROUND_COMMA;
import static sluice.schema.Shape.ROUND_DOT;

import org.jspecify.annotations.Nullable;
import sluice.schema.Hints.Habit;

/** Settles a column's decimal and thousands marks from the shapes of its numbers. */
final class Marks {
  static final int EITHER_DOTS = Shape.bits(EITHER_DOT, ROUND_DOT);
  static final int EITHER_COMMAS = Shape.bits(EITHER_COMMA, ROUND_COMMA);
  static final int FOR_POINT = Shape.bits(Shape.POINT, Shape.COMMA_GROUPS);
  static final int FOR_COMMA = Shape.bits(Shape.COMMA, Shape.DOT_GROUPS, ADDRESS);
  static final int ANY = EITHER_DOTS | EITHER_COMMAS | FOR_POINT | FOR_COMMA;
  static final int OTHER_GROUPS = Shape.bits(Shape.SPACE_GROUPS, Shape.APOSTROPHE_GROUPS);

  private Marks() {}

  /** Reads every thousands mark that may go with the decimal mark, unless one is named. */
  static Spelling withAnyGroups(Spelling named, char decimal) {
    String usual = Groups.USUAL.replace(String.valueOf(decimal), "");
    return named.withMarks(decimal, named.groupChars().isEmpty() ? usual : named.groupChars());
  }

  /** For a column of the type; {@code whole} if it takes no fractions. */
  static Verdict settle(int shapes, FieldType type, boolean whole, Spelling named, Hints hints) {
    Character decimal = named.declared().decimalChar();
    if (decimal == null) {
      // Where another mark is named for thousands, a dot or comma can only be of decimals.
      boolean grouped = !named.groupChars().isEmpty();
      boolean point = (shapes & (FOR_POINT | (grouped ? EITHER_DOTS : 0))) != 0;
      boolean comma = (shapes & (FOR_COMMA | (grouped ? EITHER_COMMAS : 0))) != 0;
      if (point && comma) {
        return new Verdict(type, named, Doubt.MARK_CONFLICT);
      }
      decimal = point || comma ? Character.valueOf(point ? '.' : ',') : lean(shapes, whole, hints);
    }
    if (decimal == null) {
      return new Verdict(type, named, Doubt.MARK_OPEN);
    }
    String groups = named.groupChars().isEmpty() ? groups(shapes, decimal) : named.groupChars();
    return new Verdict(type, named.withMarks(decimal, groups), null);
  }

  /** The decimal mark where no cell proves one. */
  private static @Nullable Character lean(int shapes, boolean whole, Hints hints) {
    boolean dots = (shapes & EITHER_DOTS) != 0;
    boolean commas = (shapes & EITHER_COMMAS) != 0;
    if (!dots && !commas) {
      return '.';
    } else if (hints.decimalChar() != null) {
      return hints.decimalChar();
    } else if (dots != commas && (shapes & OTHER_GROUPS) != 0) {
      return dots ? '.' : ',';
    } else if ((dots ? Shape.DOT_GROUPS : Shape.COMMA).in(hints.elsewhere())) {
      return ',';
    } else if (whole && ROUND_DOT.in(shapes) && hints.habit() != Habit.CONTINENTAL) {
      // The delimiter says that 1.000 is 1, and the column's type that it may well be 1000.
      return null;
    } else if (hints.habit() == Habit.COMMA_DELIMITED
        || (hints.habit() == Habit.NEUTRAL && !commas)) {
      return '.';
    } else if (whole && dots != commas && (EITHER_DOT.in(shapes) || EITHER_COMMA.in(shapes))) {
      // Only as thousands are they integers.
      return dots ? ',' : '.';
    }
    return null;
  }

  private static String groups(int shapes, char decimal) {
    StringBuilder groups = new StringBuilder();
    for (char mark : Groups.USUAL.toCharArray()) {
      if (mark != decimal && (shapes & showing(mark)) != 0) {
        groups.append(mark);
      }
    }
    return groups.toString();
  }

  /** The shapes of the numbers in which the mark groups, unless it is the decimal mark. */
  static int showing(char mark) {
    int either = mark == ',' ? EITHER_COMMAS : 0;
    return Groups.shape(mark) | (mark == '.' ? EITHER_DOTS | ADDRESS.bit() : either);
  }

  /** The shapes of the numbers in which the decimal mark starts a fraction. */
  static int fractions(char decimal) {
    return decimal == ','
        ? Shape.COMMA.bit() | EITHER_COMMAS
        : Shape.POINT.bit() | (decimal == '.' ? EITHER_DOTS : 0);
  }
}
