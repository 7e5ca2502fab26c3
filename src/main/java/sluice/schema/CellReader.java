package sluice.schema;

import org.jspecify.annotations.Nullable;

/**
 * Takes one column's cells into a batch: nulls, trimming, conversion, the field's constraints and
 * the column's capacity. A reader serves one thread.
 */
public interface CellReader {
  /** Stores the value, or answers why not; the batch's cell then holds nothing of use. */
  @Nullable Fault read(char[] text, int start, int length, boolean quoted, Batch batch, int cell);

  /**
   * A reader of a field's cells for a column.
   *
   * @throws SluiceException if no value of the field's type could go into the column
   */
  static CellReader of(Reading reading, Storage column, ValueOptions options) {
    return new FieldReader(reading, column, new Zone(options.timezone()));
  }
}
