package sluice.target.postgres;

import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.schema.Storage;
import sluice.target.Column;
import sluice.target.Link;
import sluice.target.RowPage;
import sluice.target.TargetException;
import sluice.target.sql.CellText;
import sluice.target.sql.Cursor;
import sluice.target.sql.PageBuilder;

/**
 * Reads one page of a table: by its primary key, else by where the rows lie, so that the last page
 * is as quick as the first. Views and keyless partitioned tables can only be counted through.
 */
final class RowPages {
  /** Without these, a scan with no ORDER BY need not start at the beginning or keep its order. */
  private static final String SETTINGS =
      """
      set local timezone = 'UTC'; set local intervalstyle = 'iso_8601';
      set local bytea_output = 'hex'; set local extra_float_digits = 1; set local jit = off;
      set local synchronize_seqscans = off; set local max_parallel_workers_per_gather = 0""";

  private final Link link;
  private final Relation relation;
  private final List<Column> columns;
  private final List<String> key;

  RowPages(Link link, Relation relation) {
    this.link = link;
    this.relation = relation;
    this.columns = relation.table().columns();
    List<String> primaryKey = relation.table().primaryKey();
    this.key = primaryKey.isEmpty() && relation.isPlain() ? List.of("ctid") : primaryKey;
  }

  RowPage read(@Nullable String cursor, int limit) {
    link.execute(SETTINGS);
    List<String> after =
        cursor == null ? List.of() : Cursor.decode(cursor, Math.max(1, key.size()));
    String values =
        Stream.concat(
                columns.stream().map(this::asText),
                key.stream().map(name -> "t." + Quote.name(name) + "::text"))
            .collect(joining(", "));
    String query =
        "select %s from %s t %s limit %d"
            .formatted(values, relation.sqlName(), position(after.isEmpty()), limit + 1);
    PageBuilder page = new PageBuilder(columns.size(), limit);
    try {
      link.scan(
          query,
          PageBuilder.FETCH_SIZE,
          row -> page.add(columns.size() + key.size(), index -> text(row, index)),
          after.toArray());
    } catch (TargetException e) {
      throw cursor != null && Faults.state(e).startsWith("22") ? Cursor.invalid() : e;
    }
    return page.build(key.isEmpty() && cursor != null ? Long.parseLong(after.get(0).strip()) : 0);
  }

  private String position(boolean first) {
    if (key.isEmpty()) {
      return first ? "" : "offset ?::bigint";
    }
    if (key.equals(List.of("ctid"))) {
      // A range scan returns rows in place order. ORDER BY would sort all the rest for each page.
      return first ? "" : "where ctid > ?::tid";
    }
    String names = key.stream().map(name -> "t." + Quote.name(name)).collect(joining(", "));
    String marks =
        key.stream()
            .map(name -> "?::" + relation.attribute(name).type().base())
            .collect(joining(", "));
    return (first ? "" : "where (%s) > (%s) ".formatted(names, marks)) + "order by " + names;
  }

  private String asText(Column column) {
    String name = "t." + Quote.name(column.name());
    return switch (relation.attribute(column.name()).type().wire()) {
      case TIMESTAMP -> "replace(to_json(%s) #>> '{}', '+00:00', 'Z')".formatted(name);
      case MONEY -> name + "::numeric::text";
      // A cast would strip a char's padding and add a mask to an inet.
      case BYTES, TEXT_ONLY ->
          "case num_nulls(%1$s) when 0 then format('%%s', %1$s) end".formatted(name);
      default -> name + "::text";
    };
  }

  private @Nullable String text(ResultSet row, int index) throws SQLException {
    String value = row.getString(index);
    boolean floating =
        index <= columns.size() && columns.get(index - 1).storage() instanceof Storage.Floating;
    return value != null && floating ? CellText.plain(value) : value;
  }
}
