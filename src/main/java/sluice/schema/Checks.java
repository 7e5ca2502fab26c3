package sluice.schema;

import com.google.re2j.Pattern;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A field's constraints as checks, which run once its converter has scanned the cell. */
final class Checks {
  private static final int LISTED_VALUES = 10;

  private Checks() {}

  static List<Check> onText(Constraints constraints, Storage column) {
    List<Check> checks = new ArrayList<>();
    Integer min = constraints.minLength();
    if (min != null) {
      Fault fault = Fault.constraint("is shorter than " + Fault.count(min, "character") + ".");
      checks.add((text, start, end) -> length(text, start, end) < min ? fault : null);
    }
    Integer max = constraints.maxLength();
    if (max != null && !column.equals(new Storage.Text(max, Storage.UNBOUNDED, false))) {
      Fault fault = Fault.longerThan(max, "character");
      checks.add((text, start, end) -> length(text, start, end) > max ? fault : null);
    }
    List<String> allowed = constraints.allowed();
    if (!allowed.isEmpty() && !column.equals(new Storage.Choice(allowed))) {
      checks.add(oneOf(allowed));
    }
    String pattern = constraints.pattern();
    if (pattern != null) {
      Fault fault = Fault.constraint("does not match the pattern " + pattern + ".");
      checks.add(matching(Pattern.compile(pattern), fault));
    }
    return checks;
  }

  /** These compare the value as written, not the nearest that a floating-point column has. */
  static List<Check> onValue(Field field, Scanner scanner, Storage column, Zone zone) {
    Scanner limits = Objects.requireNonNull(Scanner.of(field.type(), Spelling.CANONICAL, zone));
    Function<String, @Nullable BigDecimal> rank =
        text -> limits.scan(text.toCharArray(), 0, text.length()) ? limits.rank() : null;
    List<Check> checks = new ArrayList<>();
    if (scanner instanceof NumberScanner numbers
        && field.scale() != null
        && !column.equals(new Storage.Decimal(field.precision(), field.scale()))) {
      DigitLimit limit = new DigitLimit(field.precision(), field.scale());
      checks.add((text, start, end) -> numbers.finite() ? limit.check(numbers.digits()) : null);
    }
    field
        .constraints()
        .bounds()
        .forEach((bound, limit) -> checks.add(within(scanner, bound, limit, rank.apply(limit))));
    List<String> allowed = field.constraints().allowed();
    if (!allowed.isEmpty()) {
      Set<BigDecimal> ranks = new TreeSet<>();
      allowed.forEach(value -> ranks.add(Objects.requireNonNull(rank.apply(value))));
      Fault fault = notAmong(allowed);
      checks.add(
          (text, start, end) -> {
            BigDecimal value = scanner.rank();
            return value != null && ranks.contains(value) ? null : fault;
          });
    }
    return checks;
  }

  private static Check within(
      Scanner scanner, Bound bound, String written, @Nullable BigDecimal limit) {
    Fault fault = bound.broken(written);
    return (text, start, end) -> {
      BigDecimal value = scanner.rank();
      return value != null && bound.admits(value.compareTo(limit)) ? null : fault;
    };
  }

  static Check matching(Pattern pattern, Fault fault) {
    PatternMatcher matcher = new PatternMatcher(pattern);
    return (text, start, end) -> matcher.matches(text, start, end) ? null : fault;
  }

  static Check oneOf(List<String> allowed) {
    Set<String> values = new HashSet<>(allowed);
    Fault fault = notAmong(allowed);
    return (text, start, end) ->
        values.contains(new String(text, start, end - start)) ? null : fault;
  }

  static Fault notAmong(List<String> allowed) {
    int unlisted = allowed.size() - LISTED_VALUES;
    String listed = String.join(", ", unlisted > 0 ? allowed.subList(0, LISTED_VALUES) : allowed);
    return Fault.constraint(
        "is not one of " + listed + (unlisted > 0 ? " and " + unlisted + " more." : "."));
  }

  private static int length(char[] text, int start, int end) {
    return Character.codePointCount(text, start, end - start);
  }
}
