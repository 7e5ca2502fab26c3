package sluice.schema;

import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one field of a Table Schema. */
final class FieldDescriptors {
  private static final List<FieldType> DECLARABLE =
      List.copyOf(EnumSet.range(FieldType.STRING, FieldType.DATETIME));

  private FieldDescriptors() {}

  static Field read(Descriptor field, NotationDescriptors notations) {
    String name = field.get("name").name();
    Generated generated =
        field.get("generated").optional(d -> d.oneOf(List.of(Generated.values()), Generated::code));
    FieldType type = type(field.get("type"), generated);
    List<String> source = field.get("source").oneOrMore().stream().map(Descriptor::text).toList();
    if (generated != null && !source.isEmpty()) {
      throw field
          .get("source")
          .fault("cannot go with generated, which reads nothing from the file");
    }
    Integer precision = precision(field.get("precision"), type);
    Integer scale = scale(field.get("scale"), type, precision);
    Notation notation = notations.read(field, type);
    Constraints constraints = ConstraintDescriptors.read(field.get("constraints"), type);

    boolean inferred = field.get("inferred").flag();
    field.unsupported("categories");
    ConstraintDescriptors.refuseMisplaced(field);
    field.refuseMisspelt();
    return new Field(
        name, type, notation, precision, scale, constraints, source, generated, inferred);
  }

  private static FieldType type(Descriptor declared, @Nullable Generated generated) {
    if (!declared.present()) {
      return generated == null ? FieldType.STRING : generated.type();
    }
    FieldType type = declared.oneOf(DECLARABLE, FieldType::code);
    if (generated != null && type != generated.type() && type != FieldType.STRING) {
      throw declared.fault("must be " + generated.type().code() + " for " + generated.code());
    }
    return type;
  }

  private static @Nullable Integer precision(Descriptor precision, FieldType type) {
    if (precision.present() && type != FieldType.NUMBER && type != FieldType.INTEGER) {
      throw precision.fault("applies only to the types number and integer");
    }
    return precision.optional(d -> d.number(1, Field.MAX_PRECISION));
  }

  /** As in SQL, a precision without a scale leaves no digits after the point. */
  private static @Nullable Integer scale(
      Descriptor scale, FieldType type, @Nullable Integer precision) {
    if (!scale.present()) {
      return precision == null ? null : Integer.valueOf(0);
    }
    if (type != FieldType.NUMBER) {
      throw scale.fault("applies only to the type number");
    }
    return scale.number(0, precision == null ? Field.MAX_PRECISION : precision);
  }
}
