package sluice.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A year or a month, as the number of them since year 0. A date column takes its first day. */
enum CalendarSyntax implements Syntax {
  YEAR("a year like 2024", "-01-01"),
  YEAR_MONTH("a year and month like 2024-12", "-01");

  private static final Pattern FORM =
      Pattern.compile("(-?(?:[1-9]\\d{4,8}|\\d{4}))(?:-(0[1-9]|1[0-2]))?");

  private final String expected;
  private final String firstDay;

  CalendarSyntax(String expected, String firstDay) {
    this.expected = expected;
    this.firstDay = firstDay;
  }

  @Override
  public @Nullable JsonNode parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches() || (parts.group(2) == null) != (this == YEAR)) {
      return null;
    }
    long year = Long.parseLong(parts.group(1));
    return LongNode.valueOf(this == YEAR ? year : year * 12 + Long.parseLong(parts.group(2)));
  }

  @Override
  public String expected() {
    return expected;
  }

  @Override
  public @Nullable Rendering into(Storage column) {
    return switch (FieldType.of(column)) {
      case DATE, DATETIME -> (cell, value) -> cell + firstDay;
      case INTEGER, NUMBER, OBJECT -> this == YEAR ? Rendering.AS_JSON : null;
      default -> null;
    };
  }

  @Override
  public List<BigDecimal> ranks(JsonNode value) {
    return List.of(value.decimalValue());
  }
}
