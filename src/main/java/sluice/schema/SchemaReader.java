package sluice.schema;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the top level of a Table Schema. */
final class SchemaReader {
  private SchemaReader() {}

  static TableSchema read(Descriptor schema) {
    NotationDescriptors notations = new NotationDescriptors(schema);
    Map<String, Field> fields = new LinkedHashMap<>();
    Set<List<String>> uniqueKeys = new LinkedHashSet<>();
    for (Descriptor item : schema.get("fields").items()) {
      Field field = FieldDescriptors.read(item, notations);
      if (fields.putIfAbsent(field.name(), field) != null) {
        throw item.get("name").fault("repeats the name \"" + field.name() + "\"");
      }
      if (item.get("constraints").get("unique").flag()) {
        uniqueKeys.add(List.of(field.name()));
      }
    }
    if (fields.isEmpty()) {
      throw schema.get("fields").fault("must list at least one field");
    }
    List<String> primaryKey = key(schema.get("primaryKey").oneOrMore(), fields.keySet());
    primaryKey.forEach(name -> fields.computeIfPresent(name, (key, field) -> field.asRequired()));
    for (Descriptor key : schema.get("uniqueKeys").items()) {
      if (key.items().isEmpty()) {
        throw key.fault("must name at least one field");
      }
      uniqueKeys.add(key(key.items(), fields.keySet()));
    }
    String table = schema.get("table").optional(Descriptor::name);
    Map<String, List<String>> dialect = DialectDescriptors.read(schema.get("dialect"));
    schema.unsupported("foreignKeys", "[]");
    schema.unsupported("fieldsMatch");
    schema.refuseMisspelt();
    return new TableSchema(
        List.copyOf(fields.values()),
        primaryKey,
        List.copyOf(uniqueKeys),
        table,
        dialect,
        ((ObjectNode) schema.node()).deepCopy());
  }

  private static List<String> key(List<Descriptor> parts, Set<String> fields) {
    Set<String> names = new LinkedHashSet<>();
    for (Descriptor part : parts) {
      String name = part.text();
      if (!fields.contains(name)) {
        String nearest = Names.nearest(name, fields).orElseThrow();
        throw part.fault(
            "names \"%s\", which is no field. The nearest is \"%s\"".formatted(name, nearest));
      }
      if (!names.add(name)) {
        throw part.fault("repeats the field \"" + name + "\"");
      }
    }
    return List.copyOf(names);
  }
}
