package sluice.schema;

/**
 * What is wrong with a cell or a record. A file can have millions, so faults are made once and
 * shared, and hold neither line nor value.
 *
 * @param reason ends a message that begins with the line and column, with {@link #VALUE} wherever
 *     the cell's text belongs: {@code "{value}" is not a number.}
 * @param contradicts whether the cell disproves what was assumed from a sample of the file, so that
 *     the plan is at fault and not the row
 */
public record Fault(ErrorCode code, String reason, boolean contradicts) {
  public static final String VALUE = "{value}";

  public Fault(ErrorCode code, String reason) {
    this(code, reason, false);
  }
}
