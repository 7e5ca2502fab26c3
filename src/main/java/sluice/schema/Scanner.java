package sluice.schema;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Reads the text of one kind of value, and holds the last one read. Inference and conversion use
 * the same scanners, so they cannot disagree about a cell. One thread only.
 */
abstract sealed class Scanner permits NumberScanner, MomentScanner, BooleanScanner {
  private static final int NOT_PLAIN = Shape.bits(Shape.TEXT, Shape.CODE);

  /** A bit and not the constant, since storing a reference for each cell costs a GC barrier. */
  private int shape;

  /** The scanner for a type, or null if the type's values are just their text. */
  static @Nullable Scanner of(FieldType type, Spelling spelling, Zone zone) {
    return switch (type) {
      case INTEGER, NUMBER -> new NumberScanner(spelling);
      case BOOLEAN -> new BooleanScanner(spelling);
      case DATE, TIME, DATETIME -> new MomentScanner(spelling, zone);
      default -> null;
    };
  }

  /** Whether the text, which has no spaces around it, is a well-formed value. */
  abstract boolean scan(char[] text, int start, int end);

  /** The value in the spelling that {@link Spelling#CANONICAL} reads. */
  abstract String canonical();

  /** The value's place in the order of its type; null for NaN, which has none. */
  abstract @Nullable BigDecimal rank();

  /** The {@link Shape#bit}s of the last text; just TEXT if it is evidence of nothing. */
  final int shape() {
    return shape;
  }

  /** Whether the last text is spelt so that inference would take it for a value. */
  final boolean plain() {
    return (shape & NOT_PLAIN) == 0;
  }

  final boolean found(int shapes) {
    shape = shapes;
    return true;
  }

  final boolean malformed() {
    return malformed(Shape.TEXT);
  }

  final boolean malformed(Shape why) {
    shape = why.bit();
    return false;
  }
}
