package sluice.schema;

import static sluice.schema.MomentScanner.TICKS_PER_DAY;

import org.jspecify.annotations.Nullable;

/** Converts dates and datetimes for a date or timestamp column. */
final class TimestampConverter implements Converter {
  private static final Fault NOT_A_DAY =
      Fault.constraint("has a time of day or an offset, which a date cannot hold.");
  private static final Fault SHORT_YEAR =
      Fault.type(
          "has a year without a century. Name the first year that it can mean, as in firstYear=1950.");
  static final Fault OFFSET =
      Fault.constraint(
          "has an offset, but the column has no time zone and would lose it. Remove the offset, or"
              + " load into a column with a time zone.");

  private final MomentScanner scanner;
  private final Zone zone;
  private final boolean toDate;
  private final boolean daysOnly;
  private final Storage.Timestamp column;
  private final long firstDay;
  private final long lastDay;
  private final Fault malformed;
  private final Fault tooFine;
  private final Fault outside;

  private TimestampConverter(
      MomentScanner scanner, FieldType type, Zone zone, Storage.Timestamp column, boolean toDate) {
    this.scanner = scanner;
    this.zone = zone;
    this.column = column;
    this.toDate = toDate;
    daysOnly = toDate || type == FieldType.DATE;
    Storage.Calendar calendar = column.calendar();
    firstDay = calendar.first().toEpochDay();
    lastDay = calendar.last().toEpochDay();
    malformed = scanner.refusal(type);
    tooFine = Fault.finerThan(column.fractionDigits());
    outside =
        Fault.constraint(
            "is outside the column's range, " + calendar.first() + " to " + calendar.last() + ".");
  }

  /** Null if the column holds no dates. */
  static @Nullable Converter of(MomentScanner scanner, FieldType type, Zone zone, Storage column) {
    if (column instanceof Storage.Date date) {
      Storage.Timestamp days = new Storage.Timestamp(0, false, date.calendar());
      return new TimestampConverter(scanner, type, zone, days, true);
    }
    return column instanceof Storage.Timestamp timestamp
        ? new TimestampConverter(scanner, type, zone, timestamp, false)
        : null;
  }

  @Override
  public @Nullable Fault convert(char[] text, int start, int end, Batch batch, int cell) {
    if (!scanner.scan(text, start, end) || !scanner.hasDate()) {
      return Shape.SHORT_YEAR.in(scanner.shape()) ? SHORT_YEAR : malformed;
    }
    long ticks = scanner.shifted();
    if (scanner.infinite()) {
      batch.putLong(cell, ticks);
      return column.calendar().infinite() ? null : outside;
    }
    ClockScanner clock = scanner.clock();
    if (daysOnly && !scanner.wholeDay()) {
      return NOT_A_DAY;
    } else if (clock.fractionDigits() > column.fractionDigits()) {
      return tooFine;
    } else if (clock.hasOffset() && !column.zoned()) {
      return OFFSET;
    } else if (!clock.hasOffset() && column.zoned()) {
      Fault doubt = zone.doubt(ticks);
      if (doubt != null) {
        return doubt;
      }
      ticks = zone.toUtc(ticks);
    }
    long day = Math.floorDiv(ticks, TICKS_PER_DAY);
    batch.putLong(cell, toDate ? day : ticks);
    return day < firstDay || day > lastDay ? outside : null;
  }
}
