package sluice.target.sqlserver;

import java.util.List;
import java.util.Optional;
import sluice.schema.Batch;
import sluice.schema.Storage;
import sluice.target.Column;
import sluice.target.Link;
import sluice.target.Operands;
import sluice.target.Table;
import sluice.target.sql.Binder;
import sluice.target.sql.Clause;
import sluice.target.sql.Pages;
import sluice.target.sql.Quoting;

/** Pages in T-SQL. */
final class RowPages extends Pages {
  /** Even a binary collation ignores spaces at the end, so text is compared with this after it. */
  private static final String END = " + nchar(1)";

  private static final int SHORT_TEXT = 4000;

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
  protected String select(Column column, String name) {
    return column.storage() instanceof Storage.Native
        ? "cast(" + name + " as nvarchar(max))"
        : name;
  }

  @Override
  protected String comparable(Column column, String value) {
    Storage storage = column.storage();
    if (storage instanceof Storage.Text) {
      return "(" + exactText(column, value) + END + ")";
    } else if (storage instanceof Storage.Uuid) {
      // Its own order starts from the last group of digits.
      return "lower(cast(" + value + " as nchar(36))) collate Latin1_General_100_BIN2";
    } else if (storage instanceof Storage.Bool) {
      return "cast(" + value + " as int)";
    } else if (storage instanceof Storage.Binary) {
      return "cast(" + value + " as varbinary(max))";
    }
    // A datetime counts in thirds of 10 ms, and is shown rounded.
    return column.nativeType().equals("datetime")
        ? "cast(" + value + " as datetime2(3))"
        : select(column, value);
  }

  private static String exactText(Column column, String value) {
    boolean brief = column.storage() instanceof Storage.Text text && text.maxLength() < SHORT_TEXT;
    String text = "cast(%s as nvarchar(%s))".formatted(value, brief ? SHORT_TEXT : "max");
    return (Operands.isPadded(column) ? "rtrim(" + text + ")" : text)
        + " collate Latin1_General_100_BIN2";
  }

  @Override
  protected String restored(Column column, String comparable) {
    return column.storage() instanceof Storage.Text
        ? "left(%1$s, len(%1$s) - 1)".formatted(comparable)
        : comparable;
  }

  @Override
  protected Clause operand(Column column, Batch value) {
    if (column.storage() instanceof Storage.Bool) {
      return Clause.bound("?", value.getLong(0));
    }
    Clause operand = super.operand(column, value);
    return Operands.isText(column) ? Clause.of("(", operand, END, ")") : operand;
  }

  @Override
  protected Binder binder(Storage storage) {
    return new SqlServerQueries(link).binder(storage);
  }

  @Override
  protected Optional<String> indexed(Column column) {
    return column.storage() instanceof Storage.Uuid
        ? Optional.of("cast(? as uniqueidentifier)")
        : Optional.of("?").filter(mark -> column.nativeType().matches("n?(var)?char.*"));
  }

  @Override
  protected Clause position(Column column, Batch part) {
    return Clause.of(
        "charindex(",
        Clause.bound("?", Binder.text(), part),
        ", ",
        exactText(column, name(column)),
        ")");
  }

  /** The sum of an int is an int, and that of money is money. */
  @Override
  protected String sum(Column column) {
    Integer scale = column.storage() instanceof Storage.Decimal decimal ? decimal.scale() : null;
    return "sum(cast(%s as decimal(38, %s)))".formatted(name(column), scale == null ? 0 : scale);
  }

  @Override
  protected String count() {
    return "count_big";
  }

  /** OFFSET needs an ORDER BY. */
  @Override
  protected String window(boolean ordered, long offset, int limit) {
    return (ordered ? "" : " order by (select null)") + super.window(true, offset, limit);
  }
}
