package sluice.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a field's constraints. */
final class ConstraintDescriptors {
  private static final List<String> FOR_STRINGS = List.of("minLength", "maxLength", "pattern");

  private ConstraintDescriptors() {}

  static Constraints read(Descriptor constraints, FieldType type) {
    if (type != FieldType.STRING) {
      FOR_STRINGS.forEach(name -> refuseFor(type, constraints.get(name)));
    }
    Integer minLength = constraints.get("minLength").optional(d -> d.number(0, Integer.MAX_VALUE));
    int shortest = minLength == null ? 0 : minLength;
    Descriptor allowed = constraints.get("enum");
    if (allowed.present() && allowed.items().isEmpty()) {
      throw allowed.fault("must list at least one value");
    }
    Constraints read =
        new Constraints(
            constraints.get("required").flag(),
            minLength,
            constraints.get("maxLength").optional(d -> d.number(shortest, Integer.MAX_VALUE)),
            bounds(constraints, type),
            allowed.items().stream().map(item -> value(item, type)).toList(),
            constraints.get("pattern").optional(Patterns::read));
    constraints.ignore("unique");
    constraints.unsupported("jsonSchema");
    constraints.refuseOthers();
    return read;
  }

  /** A constraint written beside the field's name would pass for a custom property. */
  static void refuseMisplaced(Descriptor field) {
    Stream<String> bounds = Stream.of(Bound.values()).map(Bound::property);
    Stream<String> others =
        Stream.concat(FOR_STRINGS.stream(), Stream.of("required", "unique", "enum"));
    for (String name : Stream.concat(bounds, others).toList()) {
      if (field.node().has(name)) {
        throw field.get(name).fault("belongs inside the field's constraints");
      }
    }
  }

  private static Map<Bound, String> bounds(Descriptor constraints, FieldType type) {
    Map<Bound, String> bounds = new EnumMap<>(Bound.class);
    for (Bound bound : Bound.values()) {
      Descriptor limit = constraints.get(bound.property());
      if (type == FieldType.STRING || type == FieldType.BOOLEAN) {
        refuseFor(type, limit);
      } else if (limit.present()) {
        bounds.put(bound, value(limit, type));
      }
    }
    return bounds;
  }

  private static void refuseFor(FieldType type, Descriptor constraint) {
    if (constraint.present()) {
      throw constraint.fault("does not apply to the type " + type.code());
    }
  }

  /** A value of the type, given as JSON's own or as a string, in canonical text. */
  private static String value(Descriptor value, FieldType type) {
    Scanner scanner = Scanner.of(type, Spelling.CANONICAL, Zone.UTC);
    if (scanner == null) {
      return value.text();
    }
    JsonNode node = value.node();
    char[] text = node.asText().toCharArray();
    Fault fault = Converters.wellFormed(type, scanner).check(text, 0, text.length);
    if (fault != null || scanner.rank() == null) {
      throw value.fault("must be a value of the type " + type.code() + example(type));
    }
    return scanner.canonical();
  }

  private static String example(FieldType type) {
    return switch (type) {
      case DATE -> ", such as \"2024-12-31\"";
      case TIME -> ", such as \"23:59:00\"";
      case DATETIME -> ", such as \"2024-12-31T23:59:00\"";
      default -> "";
    };
  }
}
