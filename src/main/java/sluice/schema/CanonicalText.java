package sluice.schema;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.UUID;

/** Spells the values of a batch so that they are read back unchanged. */
final class CanonicalText {
  private CanonicalText() {}

  /** A value that is not null; a number never has an exponent. */
  static String plain(Batch batch, int cell, Storage column) {
    String text = compact(batch, cell, column);
    if (FieldType.of(column) != FieldType.NUMBER || text.indexOf('E') < 0) {
      return text;
    }
    BigDecimal number = new BigDecimal(text);
    return (column instanceof Storage.Floating ? number.stripTrailingZeros() : number)
        .toPlainString();
  }

  /** A value that is not null; a very large or small number keeps its exponent. */
  static String compact(Batch batch, int cell, Storage column) {
    if (batch.hasBytes(cell)) {
      return bytes(batch.bytes(), batch.offset(cell), batch.length(cell), column);
    }
    long value = batch.getLong(cell);
    if (column instanceof Storage.Floating floating) {
      double number = Double.longBitsToDouble(value);
      return floating.bits() == Float.SIZE
          ? Float.toString((float) number)
          : Double.toString(number);
    } else if (column instanceof Storage.Bool) {
      return String.valueOf(value != 0);
    } else if (column instanceof Storage.Date) {
      return date(value);
    } else if (column instanceof Storage.Time) {
      return time(value);
    } else if (column instanceof Storage.Timestamp timestamp) {
      return timestamp(value, timestamp.zoned());
    }
    return BigDecimal.valueOf(value, batch.scale(cell)).toPlainString();
  }

  private static String bytes(byte[] bytes, int offset, int length, Storage column) {
    if (column instanceof Storage.Uuid) {
      ByteBuffer halves = ByteBuffer.wrap(bytes, offset, length);
      return new UUID(halves.getLong(), halves.getLong()).toString();
    } else if (column instanceof Storage.Binary) {
      return "\\x" + HexFormat.of().formatHex(bytes, offset, offset + length);
    }
    return new String(bytes, offset, length, StandardCharsets.UTF_8);
  }

  static String date(long day) {
    return isInfinite(day) ? infinity(day) : LocalDate.ofEpochDay(day).toString();
  }

  static String time(long ticks) {
    return DateTimeFormatter.ISO_LOCAL_TIME.format(Zone.dateTime(ticks));
  }

  static String timestamp(long ticks, boolean utc) {
    if (isInfinite(ticks)) {
      return infinity(ticks);
    }
    return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(Zone.dateTime(ticks)) + (utc ? "Z" : "");
  }

  static boolean isInfinite(long value) {
    return value == Long.MAX_VALUE || value == Long.MIN_VALUE;
  }

  private static String infinity(long value) {
    return value > 0 ? "infinity" : "-infinity";
  }
}
