package sluice.target.sqlite;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.schema.Storage;
import sluice.target.Column;
import sluice.target.Link;
import sluice.target.Table;
import sluice.target.sql.CellText;
import sluice.target.sql.Pages;
import sluice.target.sql.Quoting;

/** Pages by rowid, and spells a value by what it is: any column can hold one of any type. */
final class SqlitePages extends Pages {
  private static final Pattern MOMENT = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d) (\\d\\d:\\d\\d.*)");

  private final boolean rowid;

  SqlitePages(Link link, Table table, boolean rowid) {
    super(link, Quoting.STANDARD, table);
    this.rowid = rowid;
  }

  /** A cursor cannot say of which type a primary key's value is, so those pages are counted. */
  @Override
  protected List<Column> key() {
    return Stream.of("rowid", "_rowid_", "oid")
        .filter(
            name ->
                rowid
                    && table.columns().stream().map(Column::name).noneMatch(name::equalsIgnoreCase))
        .limit(1)
        .map(name -> new Column(name, "INTEGER", Storage.Whole.LONG, false, true, true, false))
        .toList();
  }

  @Override
  protected String window(String order, long offset, int limit) {
    return (order.isEmpty() ? "" : " order by " + order) + " limit " + limit + " offset " + offset;
  }

  @Override
  protected @Nullable String text(Column column, ResultSet row, int index) throws SQLException {
    Object value = row.getObject(index);
    if (value instanceof byte[]) {
      return CellText.read(new Storage.Binary(Storage.UNBOUNDED), row, index);
    } else if (value instanceof Double number) {
      return Doubles.spell(number);
    } else if (value instanceof Integer bit
        && column.storage() instanceof Storage.Bool
        && (bit == 0 || bit == 1)) {
      return String.valueOf(bit == 1);
    } else if (value instanceof String text && column.storage() instanceof Storage.Timestamp) {
      Matcher moment = MOMENT.matcher(text);
      return moment.matches()
          ? moment.group(1) + "T" + moment.group(2).replace(Cells.UTC, "Z")
          : text;
    }
    return value == null ? null : value.toString();
  }
}
