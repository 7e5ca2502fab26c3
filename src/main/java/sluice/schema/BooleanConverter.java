package sluice.schema;

import org.jspecify.annotations.Nullable;

/** Converts a boolean to 1 or 0. */
record BooleanConverter(BooleanScanner scanner, boolean plainOnly) implements Converter {
  private static final Fault MALFORMED = Fault.type("is not true or false." + Fault.NULL_HINT);

  @Override
  public @Nullable Fault convert(char[] text, int start, int end, Batch batch, int cell) {
    if (!scanner.scan(text, start, end) || (plainOnly && !scanner.plain())) {
      return MALFORMED;
    }
    batch.putLong(cell, scanner.value() ? 1 : 0);
    return null;
  }
}
