package sluice.target.postgres;

import java.math.BigDecimal;
import java.util.Objects;
import sluice.schema.Batch;
import sluice.schema.SluiceException;
import sluice.schema.Storage;

/** The money type, which counts the smallest coin of the server's locale. */
final class Money {
  private Money() {}

  static long coins(Batch batch, int cell) {
    var column = (Storage.Decimal) batch.columns().get(cell % batch.width());
    try {
      return new BigDecimal(batch.text(cell))
          .movePointRight(Objects.requireNonNull(column.scale()))
          .longValueExact();
    } catch (NumberFormatException e) {
      throw new SluiceException("database-error", "A money column cannot hold NaN.", e);
    }
  }
}
