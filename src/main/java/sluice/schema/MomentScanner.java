package sluice.schema;

import java.math.BigDecimal;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Reads a date, a time of day, or both. */
final class MomentScanner extends Scanner {
  static final long TICKS_PER_DAY = 86_400 * Storage.TICKS_PER_SECOND;

  private static final Words FUTURE = Words.of("infinity", "+infinity");
  private static final Words PAST = Words.of("-infinity");
  private static final int DAY = Shape.bits(Shape.DATE, Shape.VERSION);
  private static final long FIRST = Storage.Calendar.COMMON.first().toEpochDay() * TICKS_PER_DAY;
  private static final long END = (Storage.Calendar.COMMON.last().toEpochDay() + 1) * TICKS_PER_DAY;

  private final DayScanner days;
  private final ClockScanner clock = new ClockScanner();
  private final @Nullable PatternScanner pattern;
  private final Zone zone;
  private boolean hasDate;
  private boolean hasTime;
  private long local;

  MomentScanner(Spelling spelling, Zone zone) {
    String format = spelling.declared().pattern();
    this.days = new DayScanner(spelling.dateOrder(), spelling.declared().firstYear());
    this.pattern =
        format == null ? null : new PatternScanner(Strptime.compile(format), days, clock);
    this.zone = zone;
  }

  @Override
  boolean scan(char[] text, int start, int end) {
    if (pattern != null) {
      return byPattern(pattern, text, start, end);
    }
    int at = days.scan(text, start, end);
    hasDate = at != DayScanner.NONE;
    hasTime = at != end;
    if (!hasDate) {
      return withoutDate(text, start, end);
    }
    if (!hasTime) {
      clock.midnight();
    } else if (!timeFollows(text, at, end)) {
      return malformed();
    }
    if (days.shape() == Shape.SHORT_YEAR.bit()) {
      return malformed(Shape.SHORT_YEAR);
    }
    local = days.day() * TICKS_PER_DAY + clock.ticks();
    if (!hasTime) {
      return found(days.shape() | (local >= FIRST ? 0 : Shape.CODE.bit()));
    }
    // "2024-05-01 08:00-10:00" is more likely a span of two hours than a time in Hawaii.
    boolean span = text[at] == ' ' && !clock.hasSeconds() && clock.offset() < 0;
    boolean held = shifted() >= FIRST && shifted() < END && coarse() && !span;
    return found(datetime() | (days.shape() & ~DAY) | doubts(held));
  }

  private boolean timeFollows(char[] text, int at, int end) {
    if (text[at] == 'T' || text[at] == 't') {
      return clock.scan(text, at + 1, end);
    }
    int gap = text[at] == ',' ? at + 1 : at;
    int start = Spaces.skip(text, gap, end);
    if (start + 3 < end && text[start] == 'a' && text[start + 1] == 't' && text[start + 2] == ' ') {
      start += 3;
    }
    return start > gap && clock.scan(text, start, end);
  }

  private int datetime() {
    return clock.hasOffset() ? Shape.ZONED_DATETIME.bit() : Shape.LOCAL_DATETIME.bit();
  }

  private int doubts(boolean fitToInfer) {
    return (fitToInfer ? 0 : Shape.CODE.bit()) | (clock.twelveHour() ? Shape.RESPELT.bit() : 0);
  }

  private boolean byPattern(PatternScanner scanner, char[] text, int start, int end) {
    if (!scanner.scan(text, start, end)) {
      return malformed();
    }
    hasDate = scanner.hasDate();
    hasTime = scanner.hasTime();
    local = (hasDate ? days.day() * TICKS_PER_DAY : 0) + clock.ticks();
    return found(hasDate ? datetime() : Shape.TIME.bit());
  }

  private boolean withoutDate(char[] text, int start, int end) {
    if (clock.scan(text, start, end)) {
      local = clock.ticks();
      // 08:00-10:00 may be a span.
      return found(clock.shape() | doubts(!clock.hasOffset() && coarse()));
    }
    boolean future = FUTURE.hasInAnyCase(text, start, end);
    if (!future && !PAST.hasInAnyCase(text, start, end)) {
      return malformed();
    }
    clock.midnight();
    hasDate = true;
    hasTime = false;
    local = future ? Long.MAX_VALUE : Long.MIN_VALUE;
    return found(Shape.TEXT.bit());
  }

  private boolean coarse() {
    return clock.fractionDigits() <= Reading.FRACTION_DIGITS;
  }

  /** The fault of a text that is no value of the type. */
  Fault refusal(FieldType type) {
    if (pattern != null) {
      return Fault.type(
          "is not a %s in the field's format, %s.".formatted(type.code(), pattern.pattern()));
    }
    String day = days.order() == DateOrder.DMY ? "31/12/2024" : "12/31/2024";
    String example = days.order() == null ? "2024-12-31" : day;
    return Fault.type(
        switch (type) {
          case DATE -> "is not a date like " + example + ".";
          case TIME -> "is not a time of day like 23:59:00.";
          default -> "is not a time like " + example + " 23:59:00.";
        });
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
