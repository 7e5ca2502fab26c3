package sluice.target.sql;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.function.Function;
import sluice.schema.Batch;
import sluice.target.Column;
import sluice.target.Condition;

/** Conditions as SQL. */
record Filters(Pages pages) {

  Clause of(Condition condition) {
    Column column = condition.column();
    String name = pages.name(column);
    return switch (condition.operator()) {
      case NULL -> Clause.of(name, " is null");
      case NOT_NULL -> Clause.of(name, " is not null");
      case EQ -> among(column, condition.values());
      case NE -> Clause.of("(", compare(condition, "<>"), " or ", name, " is null)");
      case LT -> compare(condition, "<");
      case LE -> compare(condition, "<=");
      case GT -> compare(condition, ">");
      case GE -> compare(condition, ">=");
      case CONTAINS -> finds(condition, " > 0");
      case STARTS -> finds(condition, " = 1");
    };
  }

  private Clause compare(Condition condition, String operator) {
    return compare(condition.column(), operator, condition.values().get(0));
  }

  Clause compare(Column column, String operator, Batch value) {
    return Clause.of(comparable(column), " " + operator + " ", pages.operand(column, value));
  }

  /** Databases disagree on where an empty text is found. */
  private Clause finds(Condition condition, String where) {
    Batch part = condition.values().get(0);
    return part.length(0) == 0
        ? Clause.of(pages.name(condition.column()), " is not null")
        : Clause.of(pages.position(condition.column(), part), where);
  }

  /** The column's own equality is never narrower than the exact one, and an index can serve it. */
  private Clause among(Column column, List<Batch> values) {
    Clause exact = in(comparable(column), values, value -> pages.operand(column, value));
    return pages
        .indexed(column)
        .filter(mark -> values.stream().allMatch(Filters::isAscii))
        .map(mark -> in(pages.name(column), values, v -> Clause.bound(mark, Binder.text(), v)))
        .map(loose -> Clause.of(loose, " and ", exact))
        .orElse(exact);
  }

  private static Clause in(String value, List<Batch> values, Function<Batch, Clause> operand) {
    return Clause.of(value, " in (", Clause.join(", ", values.stream().map(operand).toList()), ")");
  }

  private static boolean isAscii(Batch value) {
    return CharMatcher.ascii().matchesAllOf(requireNonNull(value.text(0)));
  }

  private String comparable(Column column) {
    return pages.comparable(column, pages.name(column));
  }
}
