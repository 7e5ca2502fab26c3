package sluice.target.sqlserver;

import java.util.List;
import sluice.schema.Storage;
import sluice.target.Column;
import sluice.target.Link;
import sluice.target.Table;
import sluice.target.sql.Pages;
import sluice.target.sql.Quoting;

/** Pages in T-SQL. */
final class RowPages extends Pages {

  RowPages(Link link, Quoting quoting, Table table) {
    super(link, quoting, table);
  }

  /**
   * Under a SQL_ collation, varchar sorts in one order and compares with a parameter in another.
   */
  @Override
  protected List<Column> key() {
    List<Column> key = super.key();
    return key.stream().anyMatch(column -> column.nativeType().matches("(var)?char.*|sql_variant"))
        ? List.of()
        : key;
  }

  @Override
  protected String select(Column column) {
    String name = super.select(column);
    return column.storage() instanceof Storage.Native
        ? "cast(" + name + " as nvarchar(max))"
        : name;
  }

  /** OFFSET needs an ORDER BY. */
  @Override
  protected String window(String order, long offset, int limit) {
    return super.window(order.isEmpty() ? "(select null)" : order, offset, limit);
  }
}
