package sluice.schema;

import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one field of a Table Schema. */
final class FieldDescriptors {
  private static final List<FieldType> ITEM_TYPES =
      List.copyOf(EnumSet.range(FieldType.STRING, FieldType.DATETIME));

  private FieldDescriptors() {}

  static Field read(Descriptor field, NotationDescriptors notations) {
    String name = field.get("name").name();
    Generated generated =
        field.get("generated").optional(d -> d.oneOf(List.of(Generated.values()), Generated::code));
    FieldType type = type(field, generated);
    List<String> source = field.get("source").oneOrMore().stream().map(Descriptor::text).toList();
    if (generated != null && !source.isEmpty()) {
      throw field
          .get("source")
          .fault("cannot go with generated, which reads nothing from the file");
    }
    Integer precision = precision(field.get("precision"), type);
    Integer scale = scale(field.get("scale"), type, precision);
    Field plain =
        new Field(
            name,
            type,
            notations.read(field, type),
            items(field, type),
            null,
            null,
            Constraints.NONE,
            source,
            generated,
            false);
    Constraints constraints = new ConstraintDescriptors(field, plain).read();
    boolean inferred = field.get("inferred").flag();
    field.refuseMisspelt();
    return new Field(
        name,
        type,
        plain.notation(),
        plain.items(),
        precision,
        scale,
        constraints,
        source,
        generated,
        inferred);
  }

  private static @Nullable Items items(Descriptor field, FieldType type) {
    Descriptor itemType = field.get("itemType").onlyFor(type, FieldType.LIST);
    Descriptor delimiter = field.get("delimiter").onlyFor(type, FieldType.LIST);
    if (type != FieldType.LIST) {
      return null;
    }
    return new Items(
        itemType.present() ? itemType.oneOf(ITEM_TYPES, FieldType::code) : FieldType.STRING,
        delimiter.present() ? delimiter.name() : ",");
  }

  private static FieldType type(Descriptor field, @Nullable Generated generated) {
    Descriptor declared = field.get("type");
    if (!declared.present()) {
      // Version 1 took such a field for a string, so it may have a string's format.
      FieldType usual = field.get("format").present() ? FieldType.STRING : FieldType.ANY;
      return generated == null ? usual : generated.type();
    }
    FieldType type = declared.oneOf(List.of(FieldType.values()), FieldType::code);
    if (generated != null && type != generated.type() && !type.isText()) {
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
