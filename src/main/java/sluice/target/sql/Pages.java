package sluice.target.sql;

import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sluice.schema.Storage;
import sluice.target.Column;
import sluice.target.Link;
import sluice.target.RowPage;
import sluice.target.Table;

/**
 * Reads one page of a table. A primary key of integers and text leads straight to the page; without
 * one, the rows before it are counted through.
 */
public class Pages {
  protected final Link link;
  protected final Quoting quoting;
  protected final Table table;

  public Pages(Link link, Quoting quoting, Table table) {
    this.link = link;
    this.quoting = quoting;
    this.table = table;
  }

  /** The columns whose values find a page, or none. */
  protected List<Column> key() {
    List<Column> key =
        table.primaryKey().stream().map(name -> table.column(name).orElseThrow()).toList();
    boolean simple =
        key.stream()
            .allMatch(
                c -> c.storage() instanceof Storage.Whole || c.storage() instanceof Storage.Text);
    return simple ? key : List.of();
  }

  /** The SQL that selects a column. */
  protected String select(Column column) {
    return quoting.name(column.name());
  }

  /** The value in canonical text. */
  protected @Nullable String text(Column column, ResultSet row, int index) throws SQLException {
    return CellText.read(column.storage(), row, index);
  }

  /** The end of the query: its order, if there are columns for one, and which rows it returns. */
  protected String window(String order, long offset, int limit) {
    return (order.isEmpty() ? "" : " order by " + order)
        + " offset "
        + offset
        + " rows fetch next "
        + limit
        + " rows only";
  }

  public final RowPage read(@Nullable String cursor, int limit) {
    List<Column> key = key();
    List<String> after =
        cursor == null ? List.of() : Cursor.decode(cursor, Math.max(1, key.size()));
    long offset = key.isEmpty() && cursor != null ? number(after.get(0)) : 0;
    if (offset < 0) {
      throw Cursor.invalid();
    }
    List<Column> selected = new ArrayList<>(table.columns());
    selected.addAll(key);
    List<String> order =
        key.isEmpty() ? table.primaryKey() : key.stream().map(Column::name).toList();
    List<Object> arguments = new ArrayList<>();
    String sql =
        "select "
            + selected.stream().map(this::select).collect(joining(", "))
            + " from "
            + quoting.table(table.name())
            + " t"
            + (key.isEmpty() || cursor == null ? "" : " where " + beyond(key, after, arguments))
            + window(
                order.stream().map(name -> "t." + quoting.name(name)).collect(joining(", ")),
                offset,
                limit + 1);
    PageBuilder page = new PageBuilder(table.columns().size(), limit);
    link.scan(
        sql,
        PageBuilder.FETCH_SIZE,
        row -> page.add(selected.size(), index -> text(selected.get(index - 1), row, index)),
        arguments.toArray());
    return page.build(offset);
  }

  /** Not every engine can compare rows, or use an index for it. */
  private String beyond(List<Column> key, List<String> after, List<Object> arguments) {
    String name = "t." + quoting.name(key.get(0).name());
    Object value =
        key.get(0).storage() instanceof Storage.Whole ? number(after.get(0)) : after.get(0);
    arguments.add(value);
    if (key.size() == 1) {
      return name + " > ?";
    }
    arguments.add(value);
    String rest = beyond(key.subList(1, key.size()), after.subList(1, after.size()), arguments);
    return "%1$s >= ? and (%1$s > ? or %2$s)".formatted(name, rest);
  }

  private static long number(String text) {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw Cursor.invalid();
    }
  }
}
