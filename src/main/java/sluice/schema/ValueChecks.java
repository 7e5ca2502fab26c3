package sluice.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The constraints of a field whose type has a {@link Syntax}. */
final class ValueChecks {

  private final Syntax syntax;
  private final List<Function<JsonNode, @Nullable Fault>> checks = new ArrayList<>();

  ValueChecks(Constraints constraints, Syntax syntax) {
    this.syntax = syntax;
    Integer min = constraints.minLength();
    if (min != null) {
      demand(
          v -> v.size() >= min,
          Fault.constraint("has fewer than " + Fault.count(min, "item") + "."));
    }
    Integer max = constraints.maxLength();
    if (max != null) {
      demand(
          v -> v.size() <= max,
          Fault.constraint("has more than " + Fault.count(max, "item") + "."));
    }
    constraints.bounds().forEach(this::within);
    if (!constraints.allowed().isEmpty()) {
      Set<Object> allowed = new HashSet<>();
      constraints.allowed().forEach(text -> allowed.add(comparable(parsed(text))));
      demand(value -> allowed.contains(comparable(value)), Checks.notAmong(constraints.allowed()));
    }
    String jsonSchema = constraints.jsonSchema();
    if (jsonSchema != null) {
      checks.add(new JsonSchemaCheck(jsonSchema)::check);
    }
  }

  /** What is equal for equal values, so that 1.50 is 1.5 and the order of keys does not count. */
  static Object comparable(JsonNode value) {
    if (value.isObject()) {
      Map<String, Object> members = new HashMap<>();
      for (Map.Entry<String, JsonNode> member : value.properties()) {
        members.put(member.getKey(), comparable(member.getValue()));
      }
      return members;
    } else if (value.isArray()) {
      List<Object> items = new ArrayList<>();
      for (JsonNode item : value) {
        items.add(comparable(item));
      }
      return items;
    }
    return value.isNumber() ? DecimalNode.valueOf(value.decimalValue()) : value;
  }

  boolean isEmpty() {
    return checks.isEmpty();
  }

  @Nullable Fault check(JsonNode value) {
    for (Function<JsonNode, @Nullable Fault> check : checks) {
      Fault fault = check.apply(value);
      if (fault != null) {
        return fault;
      }
    }
    return null;
  }

  private void within(Bound bound, String written) {
    List<BigDecimal> limits = syntax.ranks(parsed(written));
    demand(
        value -> {
          List<BigDecimal> ranks = syntax.ranks(value);
          return IntStream.range(0, ranks.size())
              .allMatch(i -> bound.admits(ranks.get(i).compareTo(limits.get(i))));
        },
        bound.broken(written));
  }

  private void demand(Predicate<JsonNode> demand, Fault fault) {
    checks.add(value -> demand.test(value) ? null : fault);
  }

  private JsonNode parsed(String text) {
    return Objects.requireNonNull(syntax.parse(text));
  }
}
