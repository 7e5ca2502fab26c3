package sluice.schema;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads booleans in any letter case, or exactly as a field lists them. Only true and false, in
 * English or as a spreadsheet translates them, are evidence of one.
 */
final class BooleanScanner extends Scanner {
  private static final Words TRUE = Words.of("true", "t", "1", "yes", "y");
  private static final Words FALSE = Words.of("false", "f", "0", "no", "n");
  private static final Words TRANSLATED_TRUE =
      Words.of("wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "prawda", "истина");
  private static final Words TRANSLATED_FALSE =
      Words.of("falsch", "faux", "falso", "onwaar", "fałsz", "ложь");

  private final @Nullable Words trueValues;
  private final @Nullable Words falseValues;
  private boolean value;

  BooleanScanner(Spelling spelling) {
    trueValues = words(spelling.declared().trueValues());
    falseValues = words(spelling.declared().falseValues());
  }

  private static @Nullable Words words(@Nullable List<String> listed) {
    return listed == null ? null : new Words(listed);
  }

  @Override
  boolean scan(char[] text, int start, int end) {
    value = trueValues != null && trueValues.has(text, start, end);
    if (value || (falseValues != null && falseValues.has(text, start, end))) {
      return found(Shape.BOOLEAN.bit());
    } else if (among(TRUE, FALSE, text, start, end)) {
      return found(end - start >= "true".length() ? Shape.BOOLEAN.bit() : Shape.TEXT.bit());
    }
    return among(TRANSLATED_TRUE, TRANSLATED_FALSE, text, start, end)
        ? found(Shape.BOOLEAN.bit() | Shape.RESPELT.bit())
        : malformed();
  }

  private boolean among(Words trues, Words falses, char[] text, int start, int end) {
    value = trueValues == null && trues.hasInAnyCase(text, start, end);
    return value || (falseValues == null && falses.hasInAnyCase(text, start, end));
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
