package sluice.load;

import org.jspecify.annotations.Nullable;
import sluice.schema.ErrorCode;
import sluice.schema.Fault;

/**
 * One fault of a rejected record.
 *
 * @param value the cell's text, shortened if it is very long
 * @param reason as in {@link Fault}
 * @param constraint the name of the database's constraint that refused the row
 */
public record RowError(
    @Nullable String column,
    ErrorCode code,
    @Nullable String value,
    String reason,
    @Nullable String constraint) {

  /** The sentence for the person with the file. */
  public String message(long line) {
    String place = column == null ? "" : ", column \"" + column + "\"";
    return "Line " + line + place + ": " + (value == null ? reason : reason.replace(Fault.VALUE, value));
  }
}
