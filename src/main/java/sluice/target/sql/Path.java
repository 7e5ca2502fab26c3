package sluice.target.sql;

import sluice.schema.Batch;
import sluice.target.WriteResult;

/** One way for rows to reach a table. {@link SqlWriter} undoes whatever it refuses or fails at. */
public interface Path {

  /** As {@link sluice.target.Writer#write}, except that a refusal may also be thrown. */
  WriteResult apply(Batch batch, int[] rows);

  /** As {@link sluice.target.Writer#finish}. */
  default void finish() {}
}
