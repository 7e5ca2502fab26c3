package sluice.target.sqlite;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import sluice.schema.Batch;
import sluice.schema.Storage;
import sluice.target.Column;
import sluice.target.sql.Binder;
import sluice.target.sql.Destination;
import sluice.target.sql.Limit;
import sluice.target.sqlite.DeclaredType.Affinity;

/** How each of a batch's columns is bound, and which values its affinity would change. */
final class Cells {
  /** Unlike Z, this sorts before the point of a fraction, so text order is time order. */
  static final String UTC = "+00:00";

  private static final long TICKS_PER_DAY = Storage.TICKS_PER_SECOND * 86_400;
  private static final String TOO_FINE =
      "has more digits than SQLite keeps in this column, and is not rounded. Declare the column DECIMAL_TEXT";

  private final List<Binder> binders = new ArrayList<>();
  private final List<Limit> limits = new ArrayList<>();

  Cells(Destination to, boolean strict) {
    Set<String> keyed = new HashSet<>();
    to.table().keys().forEach(key -> keyed.addAll(key.columns()));
    to.table().foreignKeys().forEach(key -> keyed.addAll(key.columns()));
    List<Limit> finite = Limit.finite(to.storages());
    for (Column column : to.columns()) {
      int index = binders.size();
      // ANY converts like NUMERIC, except in a STRICT table.
      Affinity affinity =
          strict && column.nativeType().equalsIgnoreCase("ANY")
              ? Affinity.KEEPS
              : DeclaredType.of(column.nativeType()).affinity();
      binders.add(binder(column.storage(), affinity, keyed.contains(column.name())));
      if (affinity != Affinity.KEEPS) {
        finite.stream().filter(limit -> limit.column() == index).forEach(limits::add);
        limit(index, column.storage(), affinity);
      }
    }
  }

  List<Binder> binders() {
    return binders;
  }

  List<Limit> limits() {
    return limits;
  }

  private void limit(int index, Storage storage, Affinity affinity) {
    if (storage instanceof Storage.Decimal && affinity == Affinity.REAL) {
      limits.add(
          new Limit(
              index, (batch, cell) -> Doubles.survivesReal(Binder.decimal(batch, cell)), TOO_FINE));
    } else if (storage instanceof Storage.Decimal) {
      limits.add(
          new Limit(
              index,
              (batch, cell) -> Doubles.survivesNumeric(Binder.decimal(batch, cell)),
              TOO_FINE));
    } else if (storage instanceof Storage.Text || storage instanceof Storage.Json) {
      limits.add(
          new Limit(
              index,
              (batch, cell) -> Doubles.survivesNumeric(utf8(batch, cell)),
              "would be changed into a number by this column's type. Declare the column TEXT"));
    }
  }

  private static Binder binder(Storage storage, Affinity affinity, boolean keyed) {
    if (storage instanceof Storage.Decimal decimal) {
      return affinity == Affinity.KEEPS
          ? text((batch, cell) -> decimal(batch, cell, decimal.scale(), keyed))
          : ((Binder) Cells::bindNumber).orNull(Types.NUMERIC);
    } else if (storage instanceof Storage.Text) {
      return text(Cells::utf8);
    } else if (storage instanceof Storage.Timestamp timestamp) {
      return text((batch, cell) -> moment(batch.getLong(cell), timestamp.zoned()));
    }
    // The driver would store a date or a time as a number.
    return storage instanceof Storage.Date || storage instanceof Storage.Time
        ? Binder.text()
        : Binder.standard(storage);
  }

  private interface Spelling {
    String of(Batch batch, int cell);
  }

  private static Binder text(Spelling spelling) {
    Binder value =
        (statement, index, batch, cell) -> statement.setString(index, spelling.of(batch, cell));
    return value.orNull(Types.VARCHAR);
  }

  private static String utf8(Batch batch, int cell) {
    return new String(
        batch.bytes(), batch.offset(cell), batch.length(cell), StandardCharsets.UTF_8);
  }

  private static void bindNumber(PreparedStatement statement, int index, Batch batch, int cell)
      throws SQLException {
    BigDecimal number = Binder.decimal(batch, cell);
    if (Doubles.isLong(number)) {
      statement.setLong(index, number.longValue());
    } else {
      statement.setDouble(index, number.doubleValue());
    }
  }

  /** Keys are compared as text, so there a number has one spelling: its shortest. */
  private static String decimal(Batch batch, int cell, @Nullable Integer scale, boolean keyed) {
    if (batch.hasBytes(cell) && utf8(batch, cell).matches("NaN|-?Infinity")) {
      return utf8(batch, cell);
    }
    BigDecimal number = Binder.decimal(batch, cell);
    if (keyed) {
      return number.stripTrailingZeros().toPlainString();
    }
    return (scale == null ? number : number.setScale(scale, RoundingMode.UNNECESSARY))
        .toPlainString();
  }

  /** As SQLite's datetime() spells it. A DateTimeFormatter takes longer than the INSERT. */
  private static String moment(long ticks, boolean zoned) {
    long ofDay = Math.floorMod(ticks, TICKS_PER_DAY);
    int second = (int) (ofDay / Storage.TICKS_PER_SECOND);
    StringBuilder text =
        new StringBuilder(40).append(LocalDate.ofEpochDay(Math.floorDiv(ticks, TICKS_PER_DAY)));
    twoDigits(text.append(' '), second / 3600);
    twoDigits(text.append(':'), second / 60 % 60);
    twoDigits(text.append(':'), second % 60);
    long fraction = ofDay % Storage.TICKS_PER_SECOND;
    text.append(fraction == 0 ? "" : ".");
    for (; fraction > 0; fraction = fraction * 10 % Storage.TICKS_PER_SECOND) {
      text.append(fraction * 10 / Storage.TICKS_PER_SECOND);
    }
    return text.append(zoned ? UTC : "").toString();
  }

  private static void twoDigits(StringBuilder text, int number) {
    text.append((char) ('0' + number / 10)).append((char) ('0' + number % 10));
  }
}
