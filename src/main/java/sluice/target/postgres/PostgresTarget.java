package sluice.target.postgres;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import sluice.schema.SluiceException;
import sluice.target.Attempt;
import sluice.target.Ledger;
import sluice.target.Link;
import sluice.target.NameRules;
import sluice.target.RowPage;
import sluice.target.Session;
import sluice.target.Table;
import sluice.target.TableCommand;
import sluice.target.TableName;
import sluice.target.Target;
import sluice.target.TargetException;

/** A PostgreSQL database, from version 14. */
public final class PostgresTarget implements Target {

  /** What a pool should give the driver. The URL can override each. */
  public static final Map<String, String> DRIVER_PROPERTIES =
      Map.of(
          "ApplicationName", "sluice",
          "tcpKeepAlive", "true",
          "connectTimeout", "5",
          "loginTimeout", "15",
          // An error's detail quotes the row, and exceptions end up in logs.
          "logServerErrorDetail", "false");

  static final NameRules NAMES =
      new NameRules(63, 1600, Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"));

  private final DataSource source;

  public PostgresTarget(DataSource source) {
    this.source = source;
  }

  private Link connect() {
    return Link.open(source, Faults::translate);
  }

  /** For a caller that is waiting for the answer, and so must not wait long for a lock. */
  private <T> T briefly(Function<Link, T> work) {
    try (Link link = connect()) {
      link.execute("set local lock_timeout = '10s'");
      return work.apply(link);
    }
  }

  @Override
  public String product() {
    return briefly(
        link -> link.call(c -> "PostgreSQL " + c.getMetaData().getDatabaseProductVersion()));
  }

  @Override
  public List<TableName> tables() {
    return briefly(link -> new Catalog(link).tables());
  }

  @Override
  public Optional<Table> describe(TableName name) {
    return briefly(link -> new Catalog(link).find(name).map(Relation::table));
  }

  @Override
  public RowPage rows(Table table, @Nullable String cursor, int limit) {
    return briefly(
        link -> new RowPages(link, new Catalog(link).get(table.name())).read(cursor, limit));
  }

  @Override
  public void run(TableCommand command, Table table) {
    briefly(
        link -> {
          run(command, link, new Catalog(link).get(table.name()));
          if (link.holds("select has_table_privilege(to_regclass(?), 'update')", Ledger.TABLE)) {
            Ledger.forgetFiles(link, table.name());
          }
          link.commit();
          return table;
        });
  }

  private static void run(TableCommand command, Link link, Relation relation) {
    String kind =
        switch (relation.kind()) {
          case "v" -> "view";
          case "m" -> "materialized view";
          case "f" -> "foreign table";
          default -> "table";
        };
    try {
      switch (command) {
        case TRUNCATE -> {
          Cascades.requireNoHeirs(link, relation);
          link.execute("truncate " + relation.sqlName());
        }
        case DELETE_ROWS -> Cascades.deleteRows(link, relation);
        case DROP -> link.execute("drop " + kind + " " + relation.sqlName());
      }
    } catch (TargetException e) {
      // Neither statement says CASCADE, so the server refuses when something depends on the table.
      if (List.of("2BP01", "0A000").contains(Faults.state(e))) {
        throw new SluiceException("table-referenced", e.getMessage(), e);
      }
      throw e;
    }
  }

  @Override
  public NameRules nameRules() {
    return NAMES;
  }

  @Override
  public Session open(Attempt attempt) {
    return new PostgresSession(this::connect, attempt);
  }
}
