package sluice.schema;

import static sluice.schema.FieldType.BOOLEAN;
import static sluice.schema.FieldType.INTEGER;
import static sluice.schema.FieldType.NUMBER;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads how the fields of one schema are written. */
final class NotationDescriptors {

  private final @Nullable List<String> schemaMissing;
  private final @Nullable String nullSequence;

  NotationDescriptors(Descriptor schema) {
    schemaMissing = schema.get("missingValues").optional(NotationDescriptors::missing);
    nullSequence = schema.get("dialect").get("nullSequence").optional(Descriptor::text);
  }

  /** For a schema or a field. */
  static void refuseJobOptions(Descriptor part) {
    part.refuseMisplaced("is called missingValues in a schema", List.of("nullValues"));
    part.refuseMisplaced(
        "is an option of a job, and has no effect in a schema",
        List.of("timezone", "trim", "keepQuotedEmpty"));
  }

  Notation read(Descriptor field, FieldType type) {
    refuseJobOptions(field);
    Descriptor trueValues = field.get("trueValues").onlyFor(type, BOOLEAN);
    Descriptor falseValues = field.get("falseValues").onlyFor(type, BOOLEAN);
    for (Descriptor word : falseValues.items()) {
      if (trueValues.texts().contains(word.text())) {
        throw word.fault("is among the trueValues too");
      }
    }
    Descriptor group = field.get("groupChar").onlyFor(type, NUMBER, INTEGER);
    Character groupChar = group.optional(d -> d.text().isEmpty() ? null : mark(d));
    Character decimalChar =
        field.get("decimalChar").onlyFor(type, NUMBER, INTEGER).optional(NotationDescriptors::mark);
    if (groupChar != null && groupChar.equals(decimalChar)) {
      throw group.fault("must differ from decimalChar");
    }
    Descriptor bare = field.get("bareNumber").onlyFor(type, NUMBER, INTEGER);
    return new Notation(
        field.get("format").optional(format -> format(format, type)),
        missingValues(field),
        trueValues.optional(Descriptor::texts),
        falseValues.optional(Descriptor::texts),
        decimalChar,
        groupChar,
        !bare.present() || bare.flag(),
        field
            .get("dateOrder")
            .onlyFor(type, FieldType.DATE, FieldType.DATETIME)
            .optional(NotationDescriptors::order));
  }

  private static DateOrder order(Descriptor order) {
    return order.oneOf(
        List.of(DateOrder.DMY, DateOrder.MDY), choice -> choice.name().toLowerCase(Locale.ROOT));
  }

  private @Nullable List<String> missingValues(Descriptor field) {
    Descriptor own = field.get("missingValues");
    List<String> stated = own.present() ? missing(own) : schemaMissing;
    if (nullSequence == null || (stated != null && stated.contains(nullSequence))) {
      return stated;
    }
    List<String> all = new ArrayList<>(Objects.requireNonNullElse(stated, List.of("")));
    all.add(nullSequence);
    return List.copyOf(all);
  }

  private static List<String> missing(Descriptor values) {
    return values.labelled(Descriptor::text);
  }

  private static Character mark(Descriptor mark) {
    String text = mark.text();
    if (text.length() != 1 || Character.isLetterOrDigit(text.charAt(0)) || "+-".contains(text)) {
      throw mark.fault("must be one character, and no letter, digit or sign");
    }
    return text.charAt(0);
  }

  private static String pattern(Descriptor format, String text, FieldType type) {
    boolean hasDate;
    try {
      hasDate = Strptime.compile(text).hasDate();
    } catch (IllegalArgumentException e) {
      throw format.fault("is not a strptime pattern such as %d/%m/%Y: " + e.getMessage());
    }
    if (hasDate == (type == FieldType.TIME)) {
      throw format.fault(
          (hasDate ? "has a date" : "has no date")
              + ", so it does not suit the type "
              + type.code());
    }
    return text;
  }

  private static @Nullable String format(Descriptor format, FieldType type) {
    String text = format.text().replaceFirst("^fmt:", "");
    if (text.equals("default")) {
      return null;
    }
    if (type == FieldType.DATE || type == FieldType.TIME || type == FieldType.DATETIME) {
      return text.equals("any") ? text : pattern(format, text, type);
    }
    List<String> others =
        switch (type) {
          case STRING -> StringFormats.ALL;
          case GEOPOINT -> List.of("array", "object");
          case GEOJSON -> List.of("topojson");
          default -> List.of();
        };
    if (!others.contains(text)) {
      throw format.fault(
          "is \"%s\", but the type %s has only these formats: %s"
              .formatted(
                  text,
                  type.code(),
                  Stream.concat(Stream.of("default"), others.stream())
                      .collect(Collectors.joining(", "))));
    }
    return text;
  }
}
