package sluice.target.postgres;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import sluice.schema.SluiceException;
import sluice.target.Attempt;
import sluice.target.Checkpoint;
import sluice.target.Ledger;
import sluice.target.Link;
import sluice.target.NewColumn;
import sluice.target.NewTable;
import sluice.target.Table;
import sluice.target.TableName;
import sluice.target.TargetException;
import sluice.target.Transaction;
import sluice.target.Writer;

/** A transaction on one of a session's connections. DDL is part of it, like any other statement. */
final class PostgresTransaction implements Transaction {
  private static final String DUPLICATE_TABLE = "42P07";

  private final Link link;
  private final Ledger ledger;
  private final Runnable giveBack;
  private final Map<TableName, Relation> relations = new HashMap<>();
  private boolean closed;

  PostgresTransaction(Link link, Attempt attempt, Runnable giveBack) {
    this.link = link;
    this.ledger = new Ledger(link, attempt);
    this.giveBack = giveBack;
  }

  Link link() {
    return link;
  }

  /** The name with the namespace in which a new table of that name would be made. */
  TableName qualify(TableName name) {
    String namespace = name.namespace();
    return link.first(
            """
            select nspname from pg_namespace
            where lower(nspname) = lower(coalesce(?, current_schema()))
            order by nspname <> coalesce(?, current_schema())""",
            row -> new TableName(row.getString(1), name.name()),
            namespace,
            namespace)
        .orElseThrow(
            () ->
                new SluiceException(
                    "namespace-not-found",
                    "There is no schema to make %s in. Create it, or name another in table."
                        .formatted(name)));
  }

  @Override
  public Table create(NewTable table) {
    TableName name = qualify(table.name());
    takeName(name, Ddl.create(name, name, table.columns()) + ";" + Ddl.addKeys(name, table));
    return describe(name);
  }

  /** Someone else may take the name first. Another attempt then plans for their table. */
  void takeName(TableName name, String ddl) {
    try {
      link.execute(ddl);
    } catch (TargetException e) {
      if (List.of(DUPLICATE_TABLE, Faults.UNIQUE_VIOLATION).contains(Faults.state(e))) {
        throw new TargetException(
            TargetException.Kind.CONTENTION, "Someone else has just made " + name + ".", e);
      }
      throw e;
    }
  }

  /**
   * Planning an INSERT takes its lock until the commit. Unlike LOCK TABLE, that works for all that
   * can be inserted into and for grants on single columns.
   */
  @Override
  public Table lock(TableName name) {
    try {
      link.execute("explain insert into " + Quote.table(name) + " default values");
    } catch (TargetException e) {
      if (e.kind() != TargetException.Kind.OTHER) {
        throw e;
      }
      throw new SluiceException(
          "not-a-table",
          "%s takes no rows. Name a table, or a view that can be inserted into. %s"
              .formatted(name, e.getMessage()),
          e);
    }
    return describe(name);
  }

  Table describe(TableName name) {
    Relation relation = new Catalog(link).get(name);
    relations.put(relation.table().name(), relation);
    return relation.table();
  }

  private Relation relation(Table table) {
    return relations.computeIfAbsent(table.name(), new Catalog(link)::get);
  }

  @Override
  public Table addColumns(Table table, List<NewColumn> columns) {
    link.execute(Ddl.addColumns(table.name(), columns));
    return describe(table.name());
  }

  @Override
  public boolean isEmpty(Table table) {
    return link.holds(
            """
            select has_any_column_privilege(oid, 'select') and not row_security_active(oid)
            from pg_class where oid = ?::bigint::oid""",
            relation(table).oid())
        && link.holds("select not exists (select from " + Quote.table(table.name()) + ")");
  }

  @Override
  public void deleteRows(Table table) {
    Cascades.deleteRows(link, relation(table));
  }

  @Override
  public Writer writer(Table table, List<String> columns, List<String> upsertKey) {
    return new PostgresWriter(
        new Destination(link, new Savepoint(link), relation(table), columns), upsertKey);
  }

  @Override
  public Ledger ledger() {
    return ledger;
  }

  /**
   * The driver's commit rolls a failed transaction back in silence, but this update would throw.
   */
  @Override
  public void commit(Checkpoint checkpoint) {
    ledger.record(checkpoint);
    link.commit();
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      giveBack.run();
    }
  }
}
