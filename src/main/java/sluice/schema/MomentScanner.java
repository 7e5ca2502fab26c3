package sluice.schema;

import java.math.BigDecimal;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Reads a date, a time of day, or both. */
final class MomentScanner extends Scanner {
  static final long TICKS_PER_DAY = 86_400 * Storage.TICKS_PER_SECOND;

  private static final Words FUTURE = Words.of("infinity", "+infinity");
  private static final Words PAST = Words.of("-infinity");
  private static final long FIRST = Storage.Calendar.COMMON.first().toEpochDay() * TICKS_PER_DAY;
  private static final long END = (Storage.Calendar.COMMON.last().toEpochDay() + 1) * TICKS_PER_DAY;

  private final DayScanner days;
  private final ClockScanner clock = new ClockScanner();
  private final Zone zone;
  private boolean hasDate;
  private boolean hasTime;
  private long local;

  MomentScanner(Spelling spelling, Zone zone) {
    this.days = new DayScanner(spelling.dateOrder());
    this.zone = zone;
  }

  @Override
  boolean scan(char[] text, int start, int end) {
    int at = days.scan(text, start, end);
    hasDate = at != DayScanner.NONE;
    hasTime = at != end;
    if (!hasDate) {
      return withoutDate(text, start, end);
    }
    local = days.day() * TICKS_PER_DAY;
    if (!hasTime) {
      clock.midnight();
      return found(local >= FIRST ? Shape.DATE : Shape.TEXT);
    }
    boolean spaced = text[at] == ' ';
    if (!(spaced || text[at] == 'T' || text[at] == 't') || !clock.scan(text, at + 1, end)) {
      return malformed();
    }
    local += clock.ticks();
    boolean held = shifted() >= FIRST && shifted() < END && coarse();
    if (!clock.hasOffset()) {
      return found(held ? Shape.LOCAL_DATETIME : Shape.TEXT);
    }
    // "2024-05-01 08:00-10:00" is more likely a span of two hours than a time in Hawaii.
    boolean span = spaced && !clock.hasSeconds() && clock.offset() < 0;
    return found(held && !span ? Shape.ZONED_DATETIME : Shape.ZONED_TEXT);
  }

  private boolean withoutDate(char[] text, int start, int end) {
    if (clock.scan(text, start, end)) {
      local = clock.ticks();
      // 3:16 may be a score or a verse, and 08:00-10:00 a span.
      return found(clock.padded() && !clock.hasOffset() && coarse() ? Shape.TIME : Shape.TEXT);
    }
    boolean future = FUTURE.hasInAnyCase(text, start, end);
    if (!future && !PAST.hasInAnyCase(text, start, end)) {
      return malformed();
    }
    clock.midnight();
    hasDate = true;
    hasTime = false;
    local = future ? Long.MAX_VALUE : Long.MIN_VALUE;
    return found(Shape.TEXT);
  }

  private boolean coarse() {
    return clock.fractionDigits() <= Reading.FRACTION_DIGITS;
  }

  @Nullable DateOrder order() {
    return days.order();
  }

  boolean hasDate() {
    return hasDate;
  }

  boolean infinite() {
    return CanonicalText.isInfinite(local);
  }

  ClockScanner clock() {
    return clock;
  }

  /** Whether the value says no more than its day does. */
  boolean wholeDay() {
    return clock.ticks() == 0 && clock.fractionDigits() == 0 && !clock.hasOffset();
  }

  /** Ticks from 1970, or from midnight if there is no date, as they are written. */
  long local() {
    return local;
  }

  /** The same in UTC, if there is an offset. */
  long shifted() {
    return local - clock.offset() * Storage.TICKS_PER_SECOND;
  }

  String date() {
    return CanonicalText.date(infinite() ? local : days.day());
  }

  @Override
  String canonical() {
    if (!hasTime) {
      return date();
    }
    String text = hasDate ? CanonicalText.timestamp(local, false) : CanonicalText.time(local);
    return clock.hasOffset() ? text + ZoneOffset.ofTotalSeconds(clock.offset()) : text;
  }

  /**
   * Local times rank as instants in the zone, so that they compare with those that have offsets.
   */
  @Override
  BigDecimal rank() {
    boolean needsZone = hasDate && !infinite() && !clock.hasOffset();
    return BigDecimal.valueOf(needsZone ? zone.toUtc(local) : shifted());
  }
}
