package sluice.schema;

import org.jspecify.annotations.Nullable;

/** A precision and a scale, of a column or of a field. */
final class DigitLimit {
  private final int whole;
  private final int scale;
  private final Fault tooLarge;
  private final Fault tooFine;

  DigitLimit(@Nullable Integer precision, @Nullable Integer declaredScale) {
    scale = declaredScale == null ? Digits.MAX_FRACTION : declaredScale;
    whole = precision == null ? Digits.MAX_WHOLE : precision - scale;
    tooLarge =
        Fault.constraint(
            whole > 0
                ? "has more than " + Fault.count(whole, "digit") + " before the decimal point."
                : "is too large: it must be below 1E" + whole + " in size.");
    tooFine =
        Fault.constraint(
            scale >= 0
                ? "has more than " + Fault.count(scale, "decimal place") + ", and is not rounded."
                : "is not a multiple of 1E" + -scale + ", and is not rounded.");
  }

  int scale() {
    return scale;
  }

  @Nullable Fault check(Digits digits) {
    if (!digits.fitWhole(whole)) {
      return tooLarge;
    }
    return digits.fitFraction(scale) ? null : tooFine;
  }
}
