package sluice.schema;

import static sluice.schema.FieldType.ANY;
import static sluice.schema.FieldType.ARRAY;
import static sluice.schema.FieldType.DATE;
import static sluice.schema.FieldType.DATETIME;
import static sluice.schema.FieldType.DURATION;
import static sluice.schema.FieldType.GEOJSON;
import static sluice.schema.FieldType.INTEGER;
import static sluice.schema.FieldType.LIST;
import static sluice.schema.FieldType.NUMBER;
import static sluice.schema.FieldType.OBJECT;
import static sluice.schema.FieldType.STRING;
import static sluice.schema.FieldType.TIME;
import static sluice.schema.FieldType.YEAR;
import static sluice.schema.FieldType.YEARMONTH;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a field's constraints and categories. */
final class ConstraintDescriptors {

  private final Descriptor descriptor;
  private final Descriptor constraints;
  private final Field field;
  private final FieldType type;

  /** Takes the field as far as it says how its values are written. */
  ConstraintDescriptors(Descriptor descriptor, Field field) {
    this.descriptor = descriptor;
    this.constraints = descriptor.get("constraints");
    this.field = field;
    this.type = field.type();
  }

  Constraints read() {
    Integer minLength = length("minLength", 0);
    Constraints read =
        new Constraints(
            constraints.get("required").flag(),
            minLength,
            length("maxLength", minLength == null ? 0 : minLength),
            bounds(),
            allowed(),
            constraints.get("pattern").onlyFor(type, STRING, ANY).optional(Patterns::read),
            constraints
                .get("jsonSchema")
                .onlyFor(type, OBJECT, ARRAY, GEOJSON)
                .optional(JsonSchemaCheck::read));
    constraints.ignore("unique");
    constraints.refuseOthers();
    refuseMisplaced();
    return read;
  }

  /** A constraint written beside the field's name would pass for a custom property. */
  private void refuseMisplaced() {
    Stream<String> bounds = Stream.of(Bound.values()).map(Bound::property);
    Stream<String> others =
        Stream.of("minLength", "maxLength", "pattern", "required", "unique", "enum", "jsonSchema");
    descriptor.refuseMisplaced(
        "belongs inside the field's constraints", Stream.concat(bounds, others).toList());
  }

  private @Nullable Integer length(String name, int least) {
    return constraints
        .get(name)
        .onlyFor(type, STRING, ANY, OBJECT, ARRAY, LIST, GEOJSON)
        .optional(length -> length.number(least, Integer.MAX_VALUE));
  }

  private Map<Bound, String> bounds() {
    Map<Bound, String> bounds = new EnumMap<>(Bound.class);
    for (Bound bound : Bound.values()) {
      Descriptor limit =
          constraints
              .get(bound.property())
              .onlyFor(type, INTEGER, NUMBER, DATE, TIME, DATETIME, DURATION, YEAR, YEARMONTH);
      if (limit.present()) {
        bounds.put(bound, value(limit));
      }
    }
    return bounds;
  }

  private List<String> allowed() {
    Descriptor categories = descriptor.get("categories").onlyFor(type, STRING, INTEGER, ANY);
    Descriptor listed = constraints.get("enum");
    for (Descriptor list : List.of(categories, listed)) {
      if (list.present() && list.items().isEmpty()) {
        throw list.fault("must list at least one value");
      }
    }
    // The order means nothing to a column, but the flag must be one.
    descriptor.get("categoriesOrdered").flag();
    List<String> kinds = categories.labelled(this::value);
    Set<String> known = Set.copyOf(kinds);
    for (Descriptor item : listed.items()) {
      if (categories.present() && !known.contains(value(item))) {
        throw item.fault("is not among the field's categories");
      }
    }
    return listed.present() ? listed.items().stream().map(this::value).toList() : kinds;
  }

  private String value(Descriptor value) {
    return ValueDescriptors.read(value, field);
  }
}
