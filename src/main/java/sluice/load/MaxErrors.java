package sluice.load;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import sluice.schema.SluiceException;

/** How many rejected rows a job tolerates: a count or a share of the file, whichever is more. */
public record MaxErrors(long rows, BigDecimal percent) {
  static final MaxErrors NONE = new MaxErrors(0, BigDecimal.ZERO);
  static final MaxErrors USUAL = new MaxErrors(100, BigDecimal.TEN);

  private static final BigDecimal ALL = BigDecimal.valueOf(100);
  private static final Pattern FORM = Pattern.compile("(\\d{1,18})|(\\d{1,3}(?:\\.\\d{1,9})?) ?%");

  static MaxErrors parse(String text) {
    Matcher form = FORM.matcher(text.strip());
    if (form.matches()) {
      if (form.group(1) != null) {
        return new MaxErrors(Long.parseLong(form.group(1)), BigDecimal.ZERO);
      }
      BigDecimal percent = new BigDecimal(form.group(2));
      if (percent.compareTo(ALL) <= 0) {
        return new MaxErrors(0, percent);
      }
    }
    throw new SluiceException(
        "invalid-option",
        "maxErrors takes a count such as 100 or a share such as 2%% (2%%25 in a URL), not \"%s\"."
            .formatted(text));
  }

  long allowedOf(long records) {
    return Math.max(rows, percent.multiply(BigDecimal.valueOf(records)).divide(ALL).longValue());
  }

  boolean dependsOnFile() {
    return percent.signum() > 0;
  }
}
