package sluice.target;

import java.util.List;

/** Work on any number of tables that commits whole or not at all. Closing rolls it back. */
public interface Transaction extends AutoCloseable {

  /** Makes a table, keys included, that others see once this commits. It comes before any write. */
  Table create(NewTable table);

  /** Keeps the table's definition from changing, and describes it as it now is. */
  Table lock(TableName name);

  Table addColumns(Table table, List<NewColumn> columns);

  /** Whether the table is known to have no rows. */
  boolean isEmpty(Table table);

  /** Deletes all rows, but fails rather than change another table's. */
  void deleteRows(Table table);

  /**
   * Opens a writer. The one before it must have finished.
   *
   * @param columns those of the batches, in their order
   * @param upsertKey the columns by which a row replaces the values of another; none to only insert
   */
  Writer writer(Table table, List<String> columns, List<String> upsertKey);

  /** The ledger, as part of this transaction. */
  Ledger ledger();

  /** Records the checkpoint and commits, unless a later attempt has claimed the job. */
  void commit(Checkpoint checkpoint);

  @Override
  void close();
}
