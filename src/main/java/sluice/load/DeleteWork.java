package sluice.load;

import sluice.schema.SluiceException;
import sluice.target.Table;
import sluice.target.TableName;
import sluice.target.Transaction;

/** The step that deletes all of a table's rows. */
record DeleteWork(TableName name) implements Work {
  /**
   * Only an engine whose definitions commit has tables that cannot roll back; the lock finds out.
   */
  @Override
  public void check(Transaction transaction) {
    if (!transaction.rollsBackDefinitions()) {
      transaction.requireRollback(transaction.lock(find(transaction).name()).name());
    }
  }

  @Override
  public long run(Transaction transaction) {
    Table table = find(transaction);
    long rows = transaction.deleteRows(table);
    transaction.ledger().forgetFiles(table.name());
    return rows;
  }

  private Table find(Transaction transaction) {
    return transaction
        .describe(name)
        .orElseThrow(
            () -> new SluiceException("table-not-found", "There is no table " + name + "."));
  }
}
