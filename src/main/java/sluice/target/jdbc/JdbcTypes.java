package sluice.target.jdbc;

import static sluice.schema.Storage.UNBOUNDED;

import java.sql.Types;
import java.util.Locale;
import sluice.schema.Storage;
import sluice.schema.Storage.Calendar;

/** What a column of each JDBC type can hold. */
final class JdbcTypes {
  /** The finest that a batch has. */
  private static final int MAX_FRACTION = 7;

  private JdbcTypes() {}

  /** Takes DATA_TYPE, TYPE_NAME, COLUMN_SIZE and DECIMAL_DIGITS. */
  static Storage storage(int type, String name, long size, int digits) {
    int length = size <= 0 || size >= UNBOUNDED ? UNBOUNDED : (int) size;
    int fraction = Math.min(digits, MAX_FRACTION);
    String upper = name.toUpperCase(Locale.ROOT);
    if (upper.equals("UUID")) {
      return new Storage.Uuid();
    }
    return switch (type) {
      case Types.BOOLEAN, Types.BIT -> new Storage.Bool();
      // Whether a TINYINT has a sign differs, so the database judges what lies between the two
      // ranges.
      case Types.TINYINT -> new Storage.Whole(Byte.MIN_VALUE, 255);
      case Types.SMALLINT -> new Storage.Whole(Short.MIN_VALUE, Short.MAX_VALUE);
      case Types.INTEGER -> new Storage.Whole(Integer.MIN_VALUE, Integer.MAX_VALUE);
      case Types.BIGINT -> Storage.Whole.LONG;
      case Types.NUMERIC, Types.DECIMAL ->
          length == UNBOUNDED ? Storage.Decimal.ANY : new Storage.Decimal(length, digits);
      case Types.REAL -> new Storage.Floating(32);
      case Types.FLOAT, Types.DOUBLE -> new Storage.Floating(64);
      case Types.CHAR, Types.NCHAR -> new Storage.Text(length, UNBOUNDED, true);
      case Types.VARCHAR,
          Types.NVARCHAR,
          Types.LONGVARCHAR,
          Types.LONGNVARCHAR,
          Types.CLOB,
          Types.NCLOB ->
          new Storage.Text(length, UNBOUNDED, false);
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
          new Storage.Binary(length);
      case Types.DATE -> new Storage.Date(Calendar.COMMON);
      case Types.TIME, Types.TIME_WITH_TIMEZONE -> new Storage.Time(fraction, type != Types.TIME);
      case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
          new Storage.Timestamp(fraction, type != Types.TIMESTAMP, Calendar.COMMON);
      default -> new Storage.Native();
    };
  }
}
