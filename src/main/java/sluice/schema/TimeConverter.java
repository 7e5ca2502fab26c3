package sluice.schema;

import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Converts a time of day. */
final class TimeConverter implements Converter {
  private static final Fault NO_OFFSET =
      Fault.constraint(
          "has no offset, and without a date the timezone does not give one. Add the offset, or"
              + " set timezone to an offset such as -05:00.");

  private final MomentScanner scanner;
  private final Storage.Time column;
  private final @Nullable ZoneOffset usualOffset;
  private final Fault malformed;
  private final Fault tooFine;

  TimeConverter(MomentScanner scanner, Zone zone, Storage.Time column) {
    this.scanner = scanner;
    this.column = column;
    usualOffset = zone.fixed();
    malformed = scanner.refusal(FieldType.TIME);
    tooFine = Fault.finerThan(column.fractionDigits());
  }

  @Override
  public @Nullable Fault convert(char[] text, int start, int end, Batch batch, int cell) {
    if (!scanner.scan(text, start, end) || scanner.hasDate()) {
      return malformed;
    }
    ClockScanner clock = scanner.clock();
    if (clock.fractionDigits() > column.fractionDigits()) {
      return tooFine;
    }
    if (!column.zoned()) {
      batch.putLong(cell, clock.ticks());
      return clock.hasOffset() ? TimestampConverter.OFFSET : null;
    }
    if (!clock.hasOffset() && usualOffset == null) {
      return NO_OFFSET;
    }
    batch.putText(cell, scanner.canonical() + (clock.hasOffset() ? "" : usualOffset));
    return null;
  }
}
