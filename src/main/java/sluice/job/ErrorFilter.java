package sluice.job;

import org.jspecify.annotations.Nullable;
import sluice.load.RowError;
import sluice.schema.ErrorCode;

/** Which of a job's errors to list. An absent part lets all through. */
public record ErrorFilter(
    @Nullable Integer chunk, @Nullable ErrorCode code, @Nullable String column) {
  static final ErrorFilter ALL = new ErrorFilter(null, null, null);

  boolean matches(RowError error) {
    return (code == null || code == error.code())
        && (column == null || column.equals(error.column()));
  }
}
