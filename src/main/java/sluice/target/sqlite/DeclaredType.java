package sluice.target.sqlite;

import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import sluice.schema.Storage;

/**
 * What a column's declared type means. SQLite takes only an affinity from it, by which it converts
 * values in silence; the rest is for Sluice to enforce.
 */
record DeclaredType(Storage storage, Affinity affinity) {
  /** What SQLite does to a text that looks like a number. */
  enum Affinity {
    KEEPS,
    INTEGER_OR_REAL,
    REAL
  }

  private static final Pattern SIZE =
      Pattern.compile("\\(\\s*(\\d{1,9})\\s*(?:,\\s*(-?\\d{1,9})\\s*)?\\)");
  private static final Pattern INTEGER =
      Pattern.compile("\\b(TINY|SMALL|MEDIUM|BIG|U)?INT(EGER|\\d*)\\b");
  private static final int FRACTION = 6;
  private static final int MAX_FRACTION = 7;

  static DeclaredType of(String declared) {
    String type = declared.toUpperCase(Locale.ROOT);
    Affinity affinity = affinity(type);
    Matcher size = SIZE.matcher(type);
    Integer length = size.find() ? Integer.valueOf(size.group(1)) : null;
    int scale = length == null || size.group(2) == null ? 0 : Integer.parseInt(size.group(2));
    Storage.Decimal decimal =
        length == null ? Storage.Decimal.ANY : new Storage.Decimal(length, scale);
    int fraction = length == null ? FRACTION : Math.min(length, MAX_FRACTION);
    int most = length == null || length == 0 ? Storage.UNBOUNDED : length;
    String name = size.replaceFirst(" ").strip().replaceAll("\\s+", " ");
    Storage storage =
        switch (name) {
          case "DECIMAL_TEXT", "DECIMAL", "NUMERIC", "NUMBER", "DEC", "MONEY", "REAL" -> decimal;
          case "BOOLEAN", "BOOL" -> new Storage.Bool();
          case "DATE" -> new Storage.Date(Storage.Calendar.COMMON);
          case "TIME" -> new Storage.Time(fraction, false);
          case "DATETIME", "TIMESTAMP", "TIMESTAMP WITHOUT TIME ZONE" ->
              new Storage.Timestamp(fraction, false, Storage.Calendar.COMMON);
          case "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE" ->
              new Storage.Timestamp(fraction, true, Storage.Calendar.COMMON);
          case "DURATION" -> new Storage.Interval(ChronoUnit.SECONDS, fraction);
          case "UUID" -> new Storage.Uuid();
          case "JSON_TEXT" -> new Storage.Json(true);
          case "JSON" -> new Storage.Json(false);
          default -> unnamed(name, affinity, most);
        };
    return new DeclaredType(storage, affinity);
  }

  private static Storage unnamed(String name, Affinity affinity, int most) {
    if (INTEGER.matcher(name).find()) {
      return Storage.Whole.LONG;
    } else if (name.contains("BLOB") || name.contains("BINARY")) {
      return new Storage.Binary(most);
    }
    return affinity == Affinity.REAL
        ? new Storage.Floating(Double.SIZE)
        : new Storage.Text(most, Storage.UNBOUNDED, false);
  }

  /** By SQLite's rules, in their order. */
  private static Affinity affinity(String type) {
    if (type.contains("INT")) {
      return Affinity.INTEGER_OR_REAL;
    } else if (type.isEmpty()
        || Stream.of("CHAR", "CLOB", "TEXT", "BLOB").anyMatch(type::contains)) {
      return Affinity.KEEPS;
    }
    return Stream.of("REAL", "FLOA", "DOUB").anyMatch(type::contains)
        ? Affinity.REAL
        : Affinity.INTEGER_OR_REAL;
  }

  /** The type for a new column. Where a value may look like a number, the name has TEXT in it. */
  static String name(Storage storage) {
    if (storage instanceof Storage.Whole) {
      return "INTEGER";
    } else if (storage instanceof Storage.Decimal decimal) {
      return decimal.precision() == null
          ? "DECIMAL_TEXT"
          : "DECIMAL_TEXT(" + decimal.precision() + "," + decimal.scale() + ")";
    } else if (storage instanceof Storage.Bool) {
      return "BOOLEAN";
    } else if (storage instanceof Storage.Date) {
      return "DATE";
    } else if (storage instanceof Storage.Time) {
      return "TIME";
    } else if (storage instanceof Storage.Timestamp timestamp) {
      return timestamp.zoned() ? "TIMESTAMPTZ" : "DATETIME";
    } else if (storage instanceof Storage.Interval) {
      return "DURATION";
    } else if (storage instanceof Storage.Uuid) {
      return "UUID";
    } else if (storage instanceof Storage.Json) {
      return "JSON_TEXT";
    } else if (storage instanceof Storage.Binary) {
      return "BLOB";
    }
    return storage instanceof Storage.Text text && text.maxLength() != Storage.UNBOUNDED
        ? "VARCHAR(" + text.maxLength() + ")"
        : "TEXT";
  }
}
