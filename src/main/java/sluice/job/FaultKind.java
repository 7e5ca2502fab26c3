package sluice.job;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;
import sluice.load.RowError;
import sluice.schema.ErrorCode;

/** What a chunk's errors are counted by. */
record FaultKind(@Nullable String column, ErrorCode code) {

  /** An error's kind as it reads once stored. */
  static FaultKind stored(RowError error) {
    return new FaultKind(
        error.column() == null ? null : Columns.text(error.column()), error.code());
  }

  /** An entry of a chunk's {@code faults}, or with parts left out, a pattern for such entries. */
  static ObjectNode json(@Nullable String column, @Nullable ErrorCode code) {
    ObjectNode entry = JsonNodeFactory.instance.objectNode();
    if (column != null) {
      entry.put("column", Columns.text(column));
    }
    if (code != null) {
      entry.put("code", code.name());
    }
    return entry;
  }
}
