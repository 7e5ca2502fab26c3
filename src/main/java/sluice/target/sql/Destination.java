package sluice.target.sql;

import java.util.List;
import java.util.function.Function;
import sluice.schema.Storage;
import sluice.target.Column;
import sluice.target.Link;
import sluice.target.Table;

/** Where a writer's rows go: the connection, the table, and the column for each of a batch's. */
public record Destination(Link link, Quoting quoting, Table table, List<String> names) {

  public List<Column> columns() {
    return names.stream().map(name -> table.column(name).orElseThrow()).toList();
  }

  public List<Storage> storages() {
    return columns().stream().map(Column::storage).toList();
  }

  public List<Binder> binders(Function<Column, Binder> forColumn) {
    return columns().stream().map(forColumn).toList();
  }

  public String sqlName() {
    return quoting.table(table.name());
  }

  /** The table with its list of columns, as it follows INSERT INTO. */
  public String withColumns() {
    return sqlName() + " (" + quoting.names(names) + ")";
  }

  public boolean refersToItself() {
    return table.foreignKeys().stream().anyMatch(key -> key.table().equals(table.name()));
  }
}
