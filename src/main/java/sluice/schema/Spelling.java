package sluice.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one column's cells are written. It is settled for the whole column, never row by row.
 *
 * @param dateOrder absent where only ISO dates are read
 * @param zoned whether a new column for these datetimes has a time zone
 * @param surprises the shapes of cell that would have led to another reading, had they been in the
 *     sample; empty once the reading is final
 */
public record Spelling(
    char decimalChar,
    @Nullable Character groupChar,
    @Nullable DateOrder dateOrder,
    List<String> nullValues,
    boolean keepQuotedEmpty,
    boolean trim,
    boolean zoned,
    List<Shape> surprises) {
  static final Spelling CANONICAL = named(ValueOptions.DEFAULT);

  public Spelling {
    nullValues = List.copyOf(nullValues);
    surprises = List.copyOf(surprises);
  }

  /** What the options name, and the plain spelling for the rest. */
  static Spelling named(ValueOptions options) {
    Character decimalChar = options.decimalChar();
    Character groupChar = options.groupChar();
    char usual = groupChar != null && groupChar == '.' ? ',' : '.';
    return new Spelling(
        decimalChar == null ? usual : decimalChar,
        groupChar,
        options.dateOrder(),
        options.nullValues(),
        options.keepQuotedEmpty(),
        options.trim(),
        false,
        List.of());
  }

  Spelling withZone(boolean hasZone) {
    return new Spelling(
        decimalChar, groupChar, dateOrder, nullValues, keepQuotedEmpty, trim, hasZone, surprises);
  }

  Spelling withSurprises(List<Shape> shapes) {
    return new Spelling(
        decimalChar, groupChar, dateOrder, nullValues, keepQuotedEmpty, trim, zoned, shapes);
  }
}
