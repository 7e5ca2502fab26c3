package sluice.schema;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads single cells, for tests that are tables of a cell and what becomes of it. */
final class Cells {
  private static final Storage.Calendar ENDLESS =
      new Storage.Calendar(LocalDate.of(-4712, 1, 1), LocalDate.of(20_000, 1, 1), true);

  private final CellReader reader;
  private final Batch batch;

  Cells(Reading reading, Storage column, ValueOptions options) {
    reader = CellReader.of(reading, column, options);
    batch = new Batch(List.of(column));
  }

  static Cells of(Field field, Storage column, String options) {
    ValueOptions read = options(options);
    return new Cells(new Survey(1, read).settle(0, field, column, true), column, read);
  }

  /** A column of a table that someone else made, loaded without a schema. */
  static Cells into(Storage column, String options) {
    return of(Field.of("c", column, false, false), column, options);
  }

  /** Options as in a query string. */
  static ValueOptions options(String query) {
    Map<String, List<String>> given = new LinkedHashMap<>();
    for (String pair : query == null ? new String[0] : query.split("&")) {
      String[] parts = pair.split("=", 2);
      given.computeIfAbsent(parts[0], name -> new ArrayList<>()).add(parts[1]);
    }
    return ValueOptions.read(new Options(given));
  }

  static Storage column(String type) {
    if (type.endsWith("[]")) {
      return new Storage.Array(column(type.substring(0, type.length() - 2)));
    }
    return switch (type) {
      case "smallint" -> new Storage.Whole(Short.MIN_VALUE, Short.MAX_VALUE);
      case "bigint" -> Storage.Whole.LONG;
      case "numeric" -> Storage.Decimal.ANY;
      case "numeric(6,2)" -> new Storage.Decimal(6, 2);
      case "numeric(2,-3)" -> new Storage.Decimal(2, -3);
      case "numeric(2,4)" -> new Storage.Decimal(2, 4);
      case "real" -> new Storage.Floating(32);
      case "double" -> new Storage.Floating(64);
      case "boolean" -> new Storage.Bool();
      case "text" -> Storage.Text.ANY;
      case "varchar(3)" -> new Storage.Text(3, Storage.UNBOUNDED, false);
      case "char(3)" -> new Storage.Text(3, Storage.UNBOUNDED, true);
      case "text(3 bytes)" -> new Storage.Text(Storage.UNBOUNDED, 3, false);
      case "mood" -> new Storage.Choice(List.of("glad", "sad"));
      case "date" -> new Storage.Date(Storage.Calendar.COMMON);
      case "endless date" -> new Storage.Date(ENDLESS);
      case "time" -> new Storage.Time(6, false);
      case "timetz" -> new Storage.Time(6, true);
      case "timestamp" -> new Storage.Timestamp(6, false, Storage.Calendar.COMMON);
      case "timestamp(0)" -> new Storage.Timestamp(0, false, ENDLESS);
      case "timestamptz" -> new Storage.Timestamp(6, true, Storage.Calendar.COMMON);
      case "interval" -> new Storage.Interval(ChronoUnit.SECONDS, 6);
      case "interval minute" -> new Storage.Interval(ChronoUnit.MINUTES, 0);
      case "interval day" -> new Storage.Interval(ChronoUnit.DAYS, 0);
      case "interval year" -> new Storage.Interval(ChronoUnit.YEARS, 0);
      case "uuid" -> new Storage.Uuid();
      case "json" -> new Storage.Json(false);
      case "jsonb" -> new Storage.Json(true);
      case "binary(2)" -> new Storage.Binary(2);
      case "inet" -> new Storage.Native();
      default -> throw new IllegalArgumentException(type);
    };
  }

  /** The cell stands between digits, which a reader that overruns it would take in. */
  Fault fault(String cell, boolean quoted) {
    batch.reset(1);
    return reader.read(("11" + cell + "11").toCharArray(), 2, cell.length(), quoted, batch, 0);
  }

  /** The stored value, "null", "surprise", or the code of the fault. */
  String read(String cell, boolean quoted) {
    Fault fault = fault(cell, quoted);
    if (fault == null) {
      return String.valueOf(batch.text(0));
    }
    return fault.contradicts() ? "surprise" : fault.code().code();
  }

  String read(String cell) {
    return read(cell, false);
  }

  Batch batch() {
    return batch;
  }
}
