package sluice.report;

import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import sluice.catalog.Connections;
import sluice.schema.SluiceException;
import sluice.target.Table;
import sluice.target.TableName;
import sluice.target.Target;

/** Finds the tables of the named connections. */
@Singleton
public final class Tables {
  private final Connections connections;
  private final ReportSettings settings;

  Tables(Connections connections, ReportSettings settings) {
    this.connections = connections;
    this.settings = settings;
  }

  public Report report(String connection, String name, Map<String, List<String>> options) {
    return new Report(get(connection, name), options, settings);
  }

  /** The tables whose full names sort after the given text, in that order. */
  public List<TableName> list(
      String connection, Predicate<TableName> shown, String after, int limit) {
    return connections.target(connection).tables().stream()
        .filter(shown)
        .filter(name -> name.toString().compareTo(after) > 0)
        .sorted(Comparator.comparing(TableName::toString))
        .limit(limit)
        .toList();
  }

  /** Finds {@code name} or {@code namespace.name}. */
  public FoundTable get(String connection, String name) {
    Target target = connections.target(connection);
    Table table =
        target.describe(TableName.parse(name)).orElseThrow(() -> notFound(connection, name));
    return new FoundTable(target, table);
  }

  public static SluiceException notFound(String connection, String name) {
    return new SluiceException(
        "table-not-found",
        "The connection %s has no table \"%s\". Pick one from its list of tables."
            .formatted(connection, name));
  }
}
