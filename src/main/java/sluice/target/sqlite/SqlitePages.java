package sluice.target.sqlite;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlite.Function;
import org.sqlite.SQLiteConnection;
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

/** Pages by rowid, and spells a value by what it is: any column can hold one of any type. */
final class SqlitePages extends Pages {
  private static final String MOMENT_KEY = "sluice_moment";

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
  protected void prepare() {
    link.call(
        pooled -> {
          Connection connection = pooled.unwrap(SQLiteConnection.class);
          Numbers.install(connection);
          Function.create(
              connection,
              MOMENT_KEY,
              new Numbers.Mapping(SqlitePages::inUtc),
              1,
              Function.FLAG_DETERMINISTIC);
          return connection;
        });
  }

  @Override
  protected String comparable(Column column, String value) {
    Storage storage = column.storage();
    if (storage instanceof Storage.Decimal) {
      return Numbers.KEY + "(" + value + ")";
    } else if (storage instanceof Storage.Timestamp time) {
      // Only what a load would have written otherwise is worth a call into Java.
      String zone = time.zoned() ? Cells.UTC : "";
      return "case when %1$s like '____-__-__ __:__:__%2$s' then substr(%1$s, 1, 19) else %3$s(%1$s) end"
          .formatted(value, zone, MOMENT_KEY);
    } else if (storage instanceof Storage.Bool) {
      return "case %1$s when 'true' then 1 when 'false' then 0 else %1$s end".formatted(value);
    } else if (storage instanceof Storage.Uuid) {
      return "lower(" + value + ")";
    }
    return storage instanceof Storage.Text ? "cast(" + value + " as text) collate binary" : value;
  }

  /** Other programs write a T, a Z, an offset, or zeros after the seconds. */
  private static String inUtc(String text) {
    try {
      var parsed =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(
              text.replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME
          .format(
              parsed instanceof OffsetDateTime zoned
                  ? zoned.withOffsetSameInstant(ZoneOffset.UTC)
                  : parsed)
          .replace('T', ' ');
    } catch (DateTimeException e) {
      return text;
    }
  }

  @Override
  protected String restored(Column column, String comparable) {
    if (column.storage() instanceof Storage.Timestamp time && time.zoned()) {
      return comparable + " || '" + Cells.UTC + "'";
    }
    return column.storage() instanceof Storage.Decimal
        ? Numbers.FROM_KEY + "(" + comparable + ")"
        : comparable;
  }

  @Override
  protected Clause operand(Column column, Batch value) {
    String text = requireNonNull(value.text(0));
    Storage storage = column.storage();
    if (storage instanceof Storage.Decimal) {
      return Clause.bound("?", NumberKeys.encode(text));
    } else if (storage instanceof Storage.Timestamp) {
      return Clause.bound("?", inUtc(text));
    }
    return super.operand(column, value);
  }

  @Override
  protected Binder binder(Storage storage) {
    return new SqliteQueries(link).binder(storage);
  }

  /** A column with no type keeps a number as one, which then equals no text. */
  @Override
  protected Optional<String> indexed(Column column) {
    return Optional.of("?")
        .filter(
            mark -> Operands.isText(column) && column.nativeType().matches("(?i).*(char|text).*"));
  }

  @Override
  protected Clause position(Column column, Batch part) {
    return Clause.of("instr(", comparable(column, name(column)), ", ", operand(column, part), ")");
  }

  @Override
  protected String sum(Column column) {
    return Numbers.SUM + "(" + name(column) + ")";
  }

  @Override
  protected String window(boolean ordered, long offset, int limit) {
    return " limit " + limit + " offset " + offset;
  }

  @Override
  protected @Nullable String text(Column column, ResultSet row, int index) throws SQLException {
    return SqliteQueries.text(column.storage(), row, index);
  }
}
