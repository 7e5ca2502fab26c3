package sluice.target.sql;

import sluice.target.Checkpoint;
import sluice.target.Ledger;
import sluice.target.Leftover;
import sluice.target.Link;
import sluice.target.Table;
import sluice.target.TableName;
import sluice.target.TargetException;

/**
 * Finishes or undoes what the ledger says a job has left. Each step can be repeated after a crash.
 */
final class Leftovers {
  private final Link link;
  private final Tables tables;
  private final Ledger ledger;

  Leftovers(SqlTransaction transaction) {
    this.link = transaction.link();
    this.tables = transaction.tables();
    this.ledger = transaction.ledger();
  }

  void settle() {
    // Claiming again waits out this attempt's own commit, if that is still in flight.
    ledger.claim();
    Leftover leftover = ledger.leftover().orElse(null);
    if (leftover instanceof Leftover.Columns columns) {
      tables.find(columns.table()).ifPresent(table -> dropUnused(table, columns));
    } else if (leftover instanceof Leftover.Hidden hidden && exists(hidden.table())) {
      TableName name = hidden.publishAs();
      if (name == null) {
        drop(hidden.table());
      } else {
        publish(hidden.table(), name);
      }
    }
    if (leftover != null) {
      ledger.recordLeftover(null);
      link.commit();
    }
  }

  private boolean exists(TableName table) {
    return tables.resolve(table).isPresent();
  }

  private void drop(TableName table) {
    link.execute("drop table " + tables.quoting.table(table));
  }

  /** Someone else may have begun to use a column since it was added. */
  private void dropUnused(Table table, Leftover.Columns added) {
    String from = "select 1 from " + tables.quoting.table(table.name());
    for (String column : added.names()) {
      if (table.column(column).isPresent()
          && !link.hasRow(from + " where " + tables.quoting.name(column) + " is not null")) {
        tables.definitions().dropColumn(table.name(), column);
      }
    }
  }

  /** Rows that nobody has seen and nobody ever will count as not committed after all. */
  private void publish(TableName hidden, TableName name) {
    try {
      tables.definitions().rename(hidden, name);
    } catch (TargetException e) {
      if (e.isTransient() || !link.rollback() || !exists(hidden)) {
        throw e;
      }
      ledger.record(new Checkpoint(0, false));
      ledger.forgetOwnFile();
      ledger.recordLeftover(new Leftover.Hidden(hidden, null));
      link.commit();
      settle();
      throw exists(name) ? TargetException.nameTaken(name, e) : e;
    }
  }
}
