package sluice.target.postgres;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import sluice.schema.Storage;
import sluice.target.ForeignKey;
import sluice.target.NewColumn;
import sluice.target.NewTable;
import sluice.target.TableName;

/** The statements that make tables, columns and keys. */
final class Ddl {
  /** The comment by which a column remembers where its type came from. */
  static final String INFERRED = "Type inferred by Sluice";

  private static final int MAX_VARCHAR = 10_485_760;
  private static final int MAX_PRECISION = 1000;

  private Ddl() {}

  /** Makes the table without keys, under a name that need not be its final one. */
  static String create(TableName name, TableName finalName, List<NewColumn> columns) {
    String definitions =
        columns.stream().map(column -> definition(finalName, column)).collect(joining(", "));
    return "create table %s (%s)%s"
        .formatted(Quote.table(name), definitions, comments(name, columns));
  }

  /** The rows that are there have no value for these, so none can be required. */
  static String addColumns(TableName table, List<NewColumn> columns) {
    String additions =
        columns.stream()
            .map(column -> "add " + Quote.name(column.name()) + " " + type(column.storage()))
            .collect(joining(", "));
    return "alter table %s %s%s".formatted(Quote.table(table), additions, comments(table, columns));
  }

  /** Nothing, for a table without keys. */
  static String addKeys(TableName name, NewTable table) {
    List<String> keys = new ArrayList<>();
    if (!table.primaryKey().isEmpty()) {
      keys.add("add primary key (" + Quote.names(table.primaryKey()) + ")");
    }
    table.uniqueKeys().forEach(key -> keys.add("add unique (" + Quote.names(key) + ")"));
    for (ForeignKey key : table.foreignKeys()) {
      TableName other = key.table().equals(table.name()) ? name : key.table();
      keys.add(
          "add foreign key (%s) references %s (%s)"
              .formatted(
                  Quote.names(key.columns()), Quote.table(other), Quote.names(key.references())));
    }
    return keys.isEmpty() ? "" : "alter table " + Quote.table(name) + " " + String.join(", ", keys);
  }

  private static String definition(TableName table, NewColumn column) {
    String definition = Quote.name(column.name()) + " " + type(column.storage());
    if (!column.required()) {
      return definition;
    }
    // Left to itself, PostgreSQL 18 would name the constraint after the staging table.
    String constraint = table.name() + "_" + column.name() + "_not_null";
    boolean named = PostgresTarget.NAMES.fits(constraint);
    return definition + (named ? " constraint " + Quote.name(constraint) : "") + " not null";
  }

  private static String comments(TableName table, List<NewColumn> columns) {
    return columns.stream()
        .filter(NewColumn::inferred)
        .map(
            column ->
                "; comment on column %s.%s is %s"
                    .formatted(Quote.table(table), Quote.name(column.name()), Quote.text(INFERRED)))
        .collect(joining());
  }

  private static String type(Storage storage) {
    if (storage instanceof Storage.Text text) {
      boolean bounded = text.maxLength() > 0 && text.maxLength() <= MAX_VARCHAR;
      return bounded ? "varchar(" + text.maxLength() + ")" : "text";
    } else if (storage instanceof Storage.Whole) {
      return "bigint";
    } else if (storage instanceof Storage.Decimal decimal) {
      Integer precision = decimal.precision();
      return precision == null || precision > MAX_PRECISION
          ? "numeric"
          : "numeric(" + precision + ", " + decimal.scale() + ")";
    } else if (storage instanceof Storage.Floating) {
      return "double precision";
    } else if (storage instanceof Storage.Bool) {
      return "boolean";
    } else if (storage instanceof Storage.Date) {
      return "date";
    } else if (storage instanceof Storage.Time time) {
      return time.zoned() ? "timetz" : "time";
    } else if (storage instanceof Storage.Timestamp timestamp) {
      return timestamp.zoned() ? "timestamptz" : "timestamp";
    } else if (storage instanceof Storage.Interval) {
      return "interval";
    } else if (storage instanceof Storage.Uuid) {
      return "uuid";
    } else if (storage instanceof Storage.Json json) {
      return json.parsed() ? "jsonb" : "json";
    } else if (storage instanceof Storage.Binary) {
      return "bytea";
    } else if (storage instanceof Storage.Array array) {
      return type(array.element()) + "[]";
    }
    return "text";
  }
}
