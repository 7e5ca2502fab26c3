package sluice.schema;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/** The {@code timezone} option: what offset a local time, given in ticks from 1970, has. */
final class Zone {
  static final Zone UTC = new Zone(ZoneOffset.UTC);

  private final ZoneRules rules;
  private final @Nullable ZoneOffset fixed;
  private final Fault skipped;
  private final Fault repeated;

  Zone(ZoneId id) {
    rules = id.getRules();
    fixed = id.normalized() instanceof ZoneOffset offset ? offset : null;
    skipped =
        Fault.constraint(
            "does not exist in %s, where the clocks went forward over it. Correct the time or the timezone option."
                .formatted(id));
    repeated =
        Fault.constraint(
            "happens twice in %s, where the clocks went back over it. Add its offset."
                .formatted(id));
  }

  /** The offset of a zone that never changes it. */
  @Nullable ZoneOffset fixed() {
    return fixed;
  }

  /** Why the local time is not exactly one instant, if so. */
  @Nullable Fault doubt(long local) {
    ZoneOffsetTransition change = fixed == null ? rules.getTransition(dateTime(local)) : null;
    if (change == null) {
      return null;
    }
    return change.isGap() ? skipped : repeated;
  }

  long toUtc(long local) {
    ZoneOffset offset = fixed == null ? rules.getOffset(dateTime(local)) : fixed;
    return local - offset.getTotalSeconds() * Storage.TICKS_PER_SECOND;
  }

  static LocalDateTime dateTime(long ticks) {
    int nanos = (int) Math.floorMod(ticks, Storage.TICKS_PER_SECOND) * 100;
    long seconds = Math.floorDiv(ticks, Storage.TICKS_PER_SECOND);
    return LocalDateTime.ofEpochSecond(seconds, nanos, ZoneOffset.UTC);
  }
}
