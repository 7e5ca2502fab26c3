package sluice.target.sqlserver;

import sluice.schema.Batch;
import sluice.target.WriteResult;
import sluice.target.sql.Destination;
import sluice.target.sql.Path;

/**
 * Notices a trigger that ends the transaction and begins another, which raises no error, and after
 * which the remaining rows would commit without the earlier ones. A shared lock that the
 * transaction owns is the proof: it blocks nobody, and ends with its owner.
 */
final class SameTransaction extends Around {
  private final Destination to;

  SameTransaction(Destination to, Path inner) {
    super(inner);
    this.to = to;
    to.link().update("exec sp_getapplock N'sluice', 'Shared', 'Transaction'");
  }

  @Override
  public WriteResult apply(Batch batch, int[] rows) {
    WriteResult result = inner.apply(batch, rows);
    String mode =
        to.link()
            .first(
                "select applock_mode('public', N'sluice', 'Transaction')", row -> row.getString(1))
            .orElseThrow();
    if (!mode.equals("Shared")) {
      throw Refusals.transactionEnded(to, "a trigger began another");
    }
    return result;
  }
}
