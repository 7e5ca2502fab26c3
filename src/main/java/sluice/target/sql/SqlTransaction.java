package sluice.target.sql;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import sluice.target.Attempt;
import sluice.target.BoundSql;
import sluice.target.Checkpoint;
import sluice.target.Ledger;
import sluice.target.Leftover;
import sluice.target.Link;
import sluice.target.NewColumn;
import sluice.target.NewTable;
import sluice.target.Sql;
import sluice.target.Table;
import sluice.target.TableName;
import sluice.target.Transaction;
import sluice.target.Writer;

/**
 * A transaction on one of a session's connections. Where a definition commits by itself, a new
 * table has a hidden name until its rows have committed, and new columns are dropped again if they
 * never do. Either must then come before the transaction's first write.
 */
public final class SqlTransaction implements Transaction {
  private final Link link;
  private final Tables tables;
  private final Commands commands;
  private final Attempt attempt;
  private final Ledger ledger;
  private final Consumer<Boolean> giveBack;
  private final Runnable tidy;
  private @Nullable Leftover leftover;
  private boolean ranCommand;
  private boolean closed;

  SqlTransaction(
      Link link, Vendor vendor, Attempt attempt, Consumer<Boolean> giveBack, Runnable tidy) {
    this.link = link;
    this.tables = vendor.tables(link);
    this.commands = vendor.commands(link);
    this.attempt = attempt;
    this.ledger = new Ledger(link, attempt);
    this.giveBack = giveBack;
    this.tidy = tidy;
  }

  public Link link() {
    return link;
  }

  public Tables tables() {
    return tables;
  }

  @Override
  public Optional<Table> describe(TableName name) {
    return tables.find(name);
  }

  @Override
  public boolean rollsBackDefinitions() {
    return tables.definitions().rollsBack();
  }

  @Override
  public Table create(NewTable table) {
    TableName name = tables.qualify(table.name());
    Definitions definitions = tables.definitions();
    if (definitions.rollsBack()) {
      definitions.create(name, table);
      return tables.describe(name);
    }
    TableName hidden = new TableName(name.namespace(), attempt.stagingName());
    announce(new Leftover.Hidden(hidden, null));
    definitions.create(hidden, table);
    leftover = new Leftover.Hidden(hidden, name);
    return tables.describe(hidden).renamed(name);
  }

  private void announce(Leftover coming) {
    ledger.recordLeftover(coming);
    leftover = coming;
    link.commit();
  }

  @Override
  public Table lock(TableName name) {
    tables.lock(name);
    return tables.describe(tables.resolve(name).orElse(name));
  }

  @Override
  public Table addColumns(Table table, List<NewColumn> columns) {
    Definitions definitions = tables.definitions();
    if (!definitions.rollsBack()) {
      announce(new Leftover.Columns(table.name(), columns.stream().map(NewColumn::name).toList()));
    }
    definitions.addColumns(table.name(), columns);
    return lock(table.name());
  }

  @Override
  public boolean isEmpty(Table table) {
    return tables.isEmpty(actual(table));
  }

  @Override
  public long deleteRows(Table table) {
    return tables.deleteRows(actual(table));
  }

  @Override
  public Writer writer(Table table, List<String> columns, List<String> upsertKey) {
    return tables.writer(actual(table), columns, upsertKey);
  }

  @Override
  public Writer writer(BoundSql command, Table parameters) {
    ranCommand = true;
    return commands.writer(command, parameters);
  }

  @Override
  public void requireRollback(Sql command) {
    commands.requireRollback(command);
  }

  @Override
  public void requireRollback(TableName table) {
    commands.requireRollback(table);
  }

  @Override
  public long run(BoundSql command) {
    ranCommand = true;
    return commands.run(command);
  }

  private Table actual(Table table) {
    return leftover instanceof Leftover.Hidden hidden && table.name().equals(hidden.publishAs())
        ? table.renamed(hidden.table())
        : table;
  }

  @Override
  public Ledger ledger() {
    return ledger;
  }

  /**
   * Some drivers' commit rolls a failed transaction back in silence, but the update would throw.
   */
  @Override
  public void commit(Checkpoint checkpoint) {
    ledger.record(checkpoint);
    if (leftover != null) {
      ledger.recordLeftover(leftover instanceof Leftover.Hidden ? leftover : null);
    }
    link.commit();
    if (leftover != null) {
      leftover = null;
      new Leftovers(this).settle();
    }
  }

  @Override
  public void commitUnrecorded() {
    link.commit();
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      // A command may have changed settings that no rollback restores.
      giveBack.accept(ranCommand);
      if (leftover != null) {
        tidy.run();
      }
    }
  }
}
