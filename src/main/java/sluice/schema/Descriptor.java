package sluice.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A part of a schema document that knows its path, and which properties were asked of it. */
final class Descriptor {
  static final String INVALID = "invalid-schema";

  private final JsonNode node;
  private final String path;
  private final Set<String> asked = new LinkedHashSet<>();

  Descriptor(JsonNode node, String path) {
    this.node = node;
    this.path = path;
  }

  JsonNode node() {
    return node;
  }

  /** The refusal of this part; the words follow its path. */
  SluiceException fault(String words) {
    return new SluiceException(INVALID, "In the schema, " + path + " " + words + ".");
  }

  boolean present() {
    return !node.isMissingNode() && !node.isNull();
  }

  /** A property of this object, which may be absent, as may the object. */
  Descriptor get(String name) {
    if (present() && !node.isObject()) {
      throw fault("must be an object");
    }
    asked.add(name);
    return new Descriptor(node.path(name), path + "." + name);
  }

  <T> @Nullable T optional(Function<Descriptor, T> reader) {
    return present() ? reader.apply(this) : null;
  }

  String text() {
    if (!node.isTextual()) {
      throw fault(present() ? "must be a string" : "is missing");
    }
    return node.textValue();
  }

  String name() {
    if (text().isEmpty()) {
      throw fault("must not be empty");
    }
    return text();
  }

  String tableName() {
    if (text().isBlank()
        || text().startsWith(".")
        || text().chars().anyMatch(Character::isISOControl)) {
      throw fault("must be a table's name, or namespace.name");
    }
    return text();
  }

  /** False if absent. */
  boolean flag() {
    if (present() && !node.isBoolean()) {
      throw fault("must be true or false");
    }
    return node.booleanValue();
  }

  int number(int min, int max) {
    if (!node.canConvertToExactIntegral()
        || !node.canConvertToInt()
        || node.intValue() < min
        || node.intValue() > max) {
      throw fault(
          "must be a whole number from " + min + (max < Integer.MAX_VALUE ? " to " + max : ""));
    }
    return node.intValue();
  }

  <T> T oneOf(List<T> choices, Function<T, String> code) {
    for (T choice : choices) {
      if (code.apply(choice).equals(text())) {
        return choice;
      }
    }
    String codes = String.join(", ", choices.stream().map(code).toList());
    throw fault("is \"" + text() + "\", but must be one of " + codes);
  }

  /** None if absent. */
  List<Descriptor> items() {
    if (present() && !node.isArray()) {
      throw fault("must be an array");
    }
    List<Descriptor> items = new ArrayList<>();
    for (JsonNode item : node) {
      items.add(new Descriptor(item, path + "[" + items.size() + "]"));
    }
    return items;
  }

  List<String> texts() {
    return items().stream().map(Descriptor::text).toList();
  }

  /** Different values, each given by itself or as an object with a value and perhaps a label. */
  List<String> labelled(Function<Descriptor, String> reader) {
    Set<String> values = new LinkedHashSet<>();
    Set<String> labels = new HashSet<>();
    for (Descriptor item : items()) {
      Descriptor value = item.node.isObject() ? item.get("value") : item;
      if (!values.add(reader.apply(value))) {
        throw value.fault("repeats an earlier value");
      }
      if (item.node.hasNonNull("label") && !labels.add(item.get("label").text())) {
        throw item.get("label").fault("repeats an earlier label");
      }
    }
    return List.copyOf(values);
  }

  /** This property, which a field of any other type than those that fit must not have. */
  Descriptor onlyFor(FieldType type, FieldType... fitting) {
    if (present() && !List.of(fitting).contains(type)) {
      throw fault("does not apply to the type " + type.code());
    }
    return this;
  }

  /** The items, where a single string stands for an array of one. */
  List<Descriptor> oneOrMore() {
    return node.isTextual() ? List.of(this) : items();
  }

  /** Accepts properties that only describe. */
  void ignore(String... names) {
    asked.addAll(List.of(names));
  }

  /** Refuses names that mean something elsewhere, and would pass for custom properties here. */
  void refuseMisplaced(String words, List<String> names) {
    for (String name : names) {
      if (node.has(name)) {
        throw get(name).fault(words);
      }
    }
  }

  /** Refuses every property that was not asked for. */
  void refuseOthers() {
    refuse(name -> true);
  }

  /** The standard allows custom properties, so this refuses only those that look like a slip. */
  void refuseMisspelt() {
    refuse(name -> asked.stream().anyMatch(known -> Names.resemble(name, known)));
  }

  private void refuse(Predicate<String> wrong) {
    for (Map.Entry<String, JsonNode> property : node.properties()) {
      String name = property.getKey();
      if (!asked.contains(name) && wrong.test(name)) {
        String nearest = Names.nearest(name, asked).orElseThrow();
        throw get(name).fault("is not a known property. The nearest is " + nearest);
      }
    }
  }
}
