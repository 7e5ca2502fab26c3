package sluice.schema;

import java.math.BigDecimal;

/** Reads booleans in any letter case. Only true and false are evidence of one. */
final class BooleanScanner extends Scanner {
  private static final Words TRUE = Words.of("true", "t", "1", "yes", "y");
  private static final Words FALSE = Words.of("false", "f", "0", "no", "n");

  private boolean value;

  @Override
  boolean scan(char[] text, int start, int end) {
    value = TRUE.hasInAnyCase(text, start, end);
    if (!value && !FALSE.hasInAnyCase(text, start, end)) {
      return malformed();
    }
    return found(end - start >= "true".length() ? Shape.BOOLEAN : Shape.TEXT);
  }

  boolean value() {
    return value;
  }

  @Override
  String canonical() {
    return String.valueOf(value);
  }

  @Override
  BigDecimal rank() {
    return value ? BigDecimal.ONE : BigDecimal.ZERO;
  }
}
