package sluice.api;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import sluice.schema.Options;

/** A request's options, gathered from its query, form fields and JSON body. */
final class SentOptions {
  private final Map<String, List<String>> values = new LinkedHashMap<>();

  SentOptions(Map<String, List<String>> query) {
    query.forEach((name, given) -> given.forEach(value -> add(name, value)));
  }

  /** A form sends its untouched fields empty, so those count only where empty is a value. */
  void addField(String name, String value) {
    if (!value.isEmpty() || name.equals("nullValues") || isConstant(name)) {
      add(name, value);
    }
  }

  /**
   * A list repeats an option, an object is a document, and {@code set} and {@code param} hold
   * values by name.
   */
  void addJson(JsonNode object) {
    for (Map.Entry<String, JsonNode> option : object.properties()) {
      String name = option.getKey();
      JsonNode value = option.getValue();
      if (isConstant(name + ".") && !name.contains(".") && value.isObject()) {
        value
            .properties()
            .forEach(constant -> addJson(name + "." + constant.getKey(), constant.getValue()));
      } else if (name.equals("key") && value.isArray()) {
        add(name, value.valueStream().map(JsonNode::asText).collect(Collectors.joining(",")));
      } else if (value.isArray() && !isConstant(name)) {
        value.forEach(element -> addJson(name, element));
      } else {
        addJson(name, value);
      }
    }
  }

  /** Removes an option that is about the request and not the job. */
  @Nullable String take(String name) {
    String value = text(name);
    values.remove(name);
    return value;
  }

  @Nullable String text(String name) {
    return new Options(values).text(name);
  }

  Map<String, List<String>> forJob() {
    Map<String, List<String>> options = all();
    options.remove("wait");
    return options;
  }

  Map<String, List<String>> all() {
    Map<String, List<String>> options = new LinkedHashMap<>();
    values.forEach((name, given) -> options.put(name, List.copyOf(given)));
    return options;
  }

  private static boolean isConstant(String name) {
    return name.startsWith("set.") || name.startsWith("param.");
  }

  private void addJson(String name, JsonNode value) {
    if (!value.isNull()) {
      add(name, value.isContainerNode() ? value.toString() : value.asText());
    }
  }

  private void add(String name, String value) {
    // A schema is told from a stored schema's name by its first character.
    values
        .computeIfAbsent(name, any -> new ArrayList<>())
        .add(name.equals("schema") ? value.strip() : value);
  }
}
