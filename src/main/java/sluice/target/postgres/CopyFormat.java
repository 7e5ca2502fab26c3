package sluice.target.postgres;

import java.sql.SQLException;
import sluice.schema.Batch;

/** One of the ways to spell rows for {@code COPY}. */
sealed interface CopyFormat permits BinaryFormat, TextFormat {

  /** Its name in the statement. */
  String name();

  /**
   * Writes a whole stream.
   *
   * @param numbered whether each row begins with its number in the batch, as an integer
   */
  void write(Batch batch, int[] rows, boolean numbered, CopyBuffer out) throws SQLException;
}
