package sluice.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a descriptor says that a field's values are written; null where it does not say.
 *
 * @param format never {@code default}, and without the prefix {@code fmt:}
 * @param missingValues every cell that is null, so the empty one is not unless it is listed
 * @param bareNumber false if text such as a currency may stand around a number
 * @param dateOrder as the job option, for this field alone
 */
public record Notation(
    @Nullable String format,
    @Nullable List<String> missingValues,
    @Nullable List<String> trueValues,
    @Nullable List<String> falseValues,
    @Nullable Character decimalChar,
    @Nullable Character groupChar,
    boolean bareNumber,
    @Nullable DateOrder dateOrder) {

  public static final Notation NONE = of(null);

  static Notation of(@Nullable String format) {
    return new Notation(format, null, null, null, null, null, true, null);
  }
}
