package sluice.target.sqlserver;

import java.time.LocalDate;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import sluice.schema.Storage;

/**
 * A column's type as sys.columns has it.
 *
 * @param name the system type, also where the column has an alias of it
 * @param bytes the most that a value takes, or -1 for max
 * @param collation of text
 * @param codePage of that collation
 * @param trims whether it was made under ANSI_PADDING OFF
 */
record Type(
    String name,
    int bytes,
    int precision,
    int scale,
    @Nullable String collation,
    int codePage,
    boolean trims) {

  /** A sql_variant is given text, and takes no nvarchar(max). */
  private static final int VARIANT_TEXT = 4000;

  private static final Storage.Calendar DATETIME =
      new Storage.Calendar(LocalDate.of(1753, 1, 1), Storage.Calendar.COMMON.last(), false);
  private static final Storage.Calendar SMALLDATETIME =
      new Storage.Calendar(LocalDate.of(1900, 1, 1), LocalDate.of(2079, 6, 6), false);

  /** What it holds, but for its {@link Limits}. */
  Storage storage() {
    return switch (name) {
      case "bit" -> new Storage.Bool();
      case "tinyint" -> new Storage.Whole(0, 255);
      case "smallint" -> new Storage.Whole(Short.MIN_VALUE, Short.MAX_VALUE);
      case "int" -> new Storage.Whole(Integer.MIN_VALUE, Integer.MAX_VALUE);
      case "bigint" -> Storage.Whole.LONG;
      case "decimal", "numeric", "money", "smallmoney" -> new Storage.Decimal(precision, scale);
      case "real" -> new Storage.Floating(32);
      case "float" -> new Storage.Floating(64);
      case "char", "nchar" -> new Storage.Text(length(), Storage.UNBOUNDED, true);
      case "varchar", "nvarchar", "text", "ntext", "sql_variant" ->
          new Storage.Text(length(), Storage.UNBOUNDED, false);
      case "binary", "varbinary", "image", "timestamp" -> new Storage.Binary(length());
      case "date" -> new Storage.Date(Storage.Calendar.COMMON);
      case "time" -> new Storage.Time(scale, false);
      case "smalldatetime" -> new Storage.Timestamp(0, false, SMALLDATETIME);
      case "datetime" -> new Storage.Timestamp(3, false, DATETIME);
      case "datetime2" -> new Storage.Timestamp(scale, false, Storage.Calendar.COMMON);
      case "datetimeoffset" -> new Storage.Timestamp(scale, true, Storage.Calendar.COMMON);
      case "uniqueidentifier" -> new Storage.Uuid();
      default -> new Storage.Native();
    };
  }

  /** In UTF-16 units for Unicode text, else in bytes. */
  int length() {
    if (bytes < 0 || Set.of("text", "ntext", "image").contains(name)) {
      return Storage.UNBOUNDED;
    }
    if (name.equals("sql_variant")) {
      return VARIANT_TEXT;
    }
    return name.startsWith("n") ? bytes / 2 : bytes;
  }

  boolean usesCodePage() {
    return Set.of("char", "varchar", "text").contains(name);
  }

  /** As CREATE TABLE takes it, without the collation. */
  String spelled() {
    return switch (name) {
      case "decimal", "numeric" -> name + "(" + precision + "," + scale + ")";
      case "time", "datetime2", "datetimeoffset" -> name + "(" + scale + ")";
      case "char", "nchar", "varchar", "nvarchar", "binary", "varbinary" ->
          name + "(" + (bytes < 0 ? "max" : length()) + ")";
      case "timestamp" -> "rowversion";
      default -> name;
    };
  }

  /** The clause, with a space before it, or nothing. */
  String collate() {
    return collation == null ? "" : " collate " + collation;
  }
}
