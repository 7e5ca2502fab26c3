package sluice.target.sqlite;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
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

  private static final String TOO_FINE =
      "has more digits than SQLite keeps in this column, and is not rounded. Declare the column DECIMAL_TEXT";

  private final List<Binder> binders = new ArrayList<>();
  private final List<Limit> limits = new ArrayList<>();
  private final Texts texts;

  Cells(Destination to, boolean strict) {
    texts = new Texts(to.names().size());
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
      Texts.Text text = text(column.storage(), affinity, keyed.contains(column.name()));
      binders.add(text == null ? binder(column.storage()) : texts.binder(index, text));
      if (affinity != Affinity.KEEPS) {
        finite.stream().filter(limit -> limit.column() == index).forEach(limits::add);
        limit(index, column.storage(), affinity);
      }
    }
  }

  List<Binder> binders() {
    return binders;
  }

  Texts texts() {
    return texts;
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

  /** The driver would store a date or a time as a number. */
  private static Texts.@Nullable Text text(Storage storage, Affinity affinity, boolean keyed) {
    if (storage instanceof Storage.Decimal decimal && affinity == Affinity.KEEPS) {
      Integer scale = decimal.scale();
      return (out, batch, cell) ->
          keyed || batch.hasBytes(cell) || (scale != null && scale != batch.scale(cell))
              ? decimal(batch, cell, scale, keyed)
              : out.number(batch.getLong(cell), batch.scale(cell)).toString();
    } else if (storage instanceof Storage.Text) {
      return (out, batch, cell) -> utf8(batch, cell);
    } else if (storage instanceof Storage.Timestamp timestamp) {
      String zone = timestamp.zoned() ? UTC : "";
      return (out, batch, cell) -> out.dateTime(batch.getLong(cell)).ascii(zone).toString();
    } else if (storage instanceof Storage.Date) {
      return (out, batch, cell) -> out.date(batch.getLong(cell)).toString();
    } else if (storage instanceof Storage.Time) {
      return (out, batch, cell) -> out.time(batch.getLong(cell)).toString();
    }
    return null;
  }

  private static Binder binder(Storage storage) {
    return storage instanceof Storage.Decimal
        ? ((Binder) Cells::bindNumber).orNull(Types.NUMERIC)
        : Binder.standard(storage);
  }

  private static String utf8(Batch batch, int cell) {
    return new String(
        batch.bytes(), batch.offset(cell), batch.length(cell), StandardCharsets.UTF_8);
  }

  static void bindNumber(PreparedStatement statement, int index, Batch batch, int cell)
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
}
