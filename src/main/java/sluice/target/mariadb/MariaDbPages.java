package sluice.target.mariadb;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sluice.schema.Storage;
import sluice.target.Column;
import sluice.target.Link;
import sluice.target.Table;
import sluice.target.sql.Pages;

/** Reads values in the server's own spelling where Java's types could not hold them all. */
final class MariaDbPages extends Pages {
  MariaDbPages(Link link, Table table) {
    super(link, LocalFiles.QUOTING, table);
  }

  /** The server compares a BIGINT UNSIGNED exactly with the cursor's digits. */
  @Override
  protected List<Column> key() {
    List<Column> key =
        table.primaryKey().stream().flatMap(name -> table.column(name).stream()).toList();
    if (key.stream().anyMatch(column -> column.nativeType().startsWith("set"))) {
      return List.of(); // It is sorted by its bits, but compared as text.
    }
    return key.size() == 1 && key.get(0).nativeType().startsWith("bigint") ? key : super.key();
  }

  @Override
  protected String window(String order, long offset, int limit) {
    return (order.isEmpty() ? "" : " order by " + order) + " limit " + offset + ", " + limit;
  }

  /** A FLOAT is sent with only six digits, and the driver takes a zero date for null. */
  @Override
  protected String select(Column column) {
    String name = super.select(column);
    if (column.storage() instanceof Storage.Floating) {
      return "cast(" + name + " as double)";
    } else if (column.nativeType().matches("(bit|year|tinyint).*")) {
      return name + " + 0";
    }
    return isTemporal(column.storage()) ? "cast(" + name + " as char)" : name;
  }

  private static boolean isTemporal(Storage storage) {
    return storage instanceof Storage.Date
        || storage instanceof Storage.Time
        || storage instanceof Storage.Timestamp;
  }

  @Override
  protected @Nullable String text(Column column, ResultSet row, int index) throws SQLException {
    Storage storage = column.storage();
    if (storage instanceof Storage.Bool && (row.getInt(index) & ~1) != 0) {
      return row.getString(index);
    } else if (!isTemporal(storage)) {
      return super.text(column, row, index);
    }
    String text = row.getString(index);
    String zone = storage instanceof Storage.Timestamp timestamp && timestamp.zoned() ? "Z" : "";
    return text == null
        ? null
        : text.replace(' ', 'T').replaceFirst("\\.0+$|(\\.\\d*[1-9])0+$", "$1") + zone;
  }
}
