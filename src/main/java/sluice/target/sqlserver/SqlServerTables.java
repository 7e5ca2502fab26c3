package sluice.target.sqlserver;

import java.util.List;
import java.util.Set;
import sluice.target.Link;
import sluice.target.NameRules;
import sluice.target.Table;
import sluice.target.TableCommand;
import sluice.target.TableName;
import sluice.target.WriteSettings;
import sluice.target.Writer;
import sluice.target.sql.Definitions;
import sluice.target.sql.Destination;
import sluice.target.sql.Pages;
import sluice.target.sql.Quoting;
import sluice.target.sql.Tables;

/** The tables of the connection's database. A namespace is a schema. */
final class SqlServerTables extends Tables {
  private static final NameRules NAMES = new NameRules(128, 1024, Set.of(), Ddl.WIDEST);

  private final Catalog catalog;
  private final WriteSettings settings;

  /** The driver logs in with QUOTED_IDENTIFIER on. */
  SqlServerTables(Link link, WriteSettings settings) {
    super(link, Quoting.STANDARD);
    this.catalog = new Catalog(link);
    this.settings = settings;
  }

  @Override
  public NameRules nameRules() {
    return NAMES;
  }

  @Override
  public List<TableName> all() {
    return catalog.tables();
  }

  @Override
  protected String namespace() {
    return link.first("select coalesce(schema_name(), 'dbo')", row -> row.getString(1))
        .orElseThrow();
  }

  @Override
  public Table describe(TableName name) {
    return catalog.describe(name).table();
  }

  @Override
  public Definitions definitions() {
    return new Ddl(link, quoting, catalog);
  }

  /** Under READ COMMITTED a query's lock on the table would end with the query. */
  @Override
  public void lock(TableName name) {
    link.hasRow("select top (1) 1 from " + quoting.table(name) + " with (repeatableread)");
  }

  @Override
  public Writer writer(Table table, List<String> columns, List<String> upsertKey) {
    Destination to = new Destination(link, quoting, table, columns);
    return new Routes(to, catalog.describe(table.name()), settings).writer(upsertKey);
  }

  /** TRUNCATE is refused for a table that any foreign key refers to, even an unused one. */
  @Override
  public void run(TableCommand command, Table table) {
    if (command == TableCommand.TRUNCATE && !table.view() && references(table).isEmpty()) {
      link.execute("truncate table " + quoting.table(table.name()));
    } else {
      super.run(command, table);
    }
  }

  @Override
  protected Pages pages(Table table) {
    return new RowPages(link, quoting, table);
  }
}
