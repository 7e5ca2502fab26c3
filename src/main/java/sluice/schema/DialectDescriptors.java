package sluice.schema;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reads a schema's Table Dialect as the job options that say the same. */
final class DialectDescriptors {
  private final Descriptor dialect;
  private final Map<String, List<String>> options = new LinkedHashMap<>();

  private DialectDescriptors(Descriptor dialect) {
    this.dialect = dialect;
  }

  static Map<String, List<String>> read(Descriptor dialect) {
    return new DialectDescriptors(dialect).read();
  }

  private Map<String, List<String>> read() {
    for (String name :
        List.of("encoding", "delimiter", "quoteChar", "escapeChar", "commentChar", "headerJoin")) {
      option(name, name, Descriptor::text);
    }
    for (String name : List.of("header", "doubleQuote", "skipInitialSpace")) {
      option(name, name, flag -> String.valueOf(flag.flag()));
    }
    option("headerRows", "headerRows", DialectDescriptors::rows);
    option("skipFooter", "skipFooter", lines -> String.valueOf(lines.number(0, Integer.MAX_VALUE)));
    option("nullSequence", "nullValues", Descriptor::text);
    // Each of the three line ends is read wherever it occurs.
    dialect.unsupported("lineTerminator", "\"\\r\\n\"", "\"\\n\"", "\"\\r\"");
    dialect.unsupported("commentRows", "[]");
    dialect.ignore("$schema", "name", "title", "description", "csvddfVersion");
    dialect.refuseOthers();
    return Map.copyOf(options);
  }

  private void option(String property, String option, Function<Descriptor, String> reader) {
    String value = dialect.get(property).optional(reader);
    if (value != null) {
      options.put(option, List.of(value));
    }
  }

  private static String rows(Descriptor rows) {
    if (rows.items().isEmpty()) {
      throw rows.fault(
          "must list at least one row. For a file without a header, set header to false");
    }
    return rows.items().stream()
        .map(row -> String.valueOf(row.number(1, Integer.MAX_VALUE)))
        .collect(joining(","));
  }
}
