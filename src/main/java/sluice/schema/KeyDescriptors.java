package sluice.schema;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Reads a schema's keys, which must be made of its fields. */
record KeyDescriptors(Set<String> fields) {

  List<String> key(Descriptor key) {
    return names(key, this::field);
  }

  Reference reference(Descriptor key) {
    List<String> own = key(key.get("fields"));
    Descriptor reference = key.get("reference");
    String resource = reference.get("resource").optional(KeyDescriptors::resource);
    boolean self = resource == null || resource.isEmpty();
    Descriptor named = reference.get("fields");
    List<String> targets = self ? key(named) : names(named, Descriptor::name);
    if (targets.size() != own.size()) {
      throw named.fault("must name " + Fault.count(own.size(), "field") + ", as the key does");
    }
    key.refuseMisspelt();
    reference.ignore("title", "description");
    // A reference to another package would otherwise pass for one to a table here.
    reference.refuseOthers();
    return new Reference(own, self ? null : resource, targets);
  }

  private static String resource(Descriptor resource) {
    return resource.text().isEmpty() ? "" : resource.tableName();
  }

  private static List<String> names(Descriptor key, Function<Descriptor, String> reader) {
    Set<String> names = new LinkedHashSet<>();
    for (Descriptor part : key.oneOrMore()) {
      if (!names.add(reader.apply(part))) {
        throw part.fault("repeats the field \"" + part.text() + "\"");
      }
    }
    if (names.isEmpty()) {
      throw key.fault("must name at least one field");
    }
    return List.copyOf(names);
  }

  private String field(Descriptor part) {
    String name = part.text();
    if (!fields.contains(name)) {
      String nearest = Names.nearest(name, fields).orElseThrow();
      throw part.fault(
          "names \"%s\", which is no field. The nearest is \"%s\"".formatted(name, nearest));
    }
    return name;
  }
}
