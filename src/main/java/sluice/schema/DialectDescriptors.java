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
    for (String name : List.of("encoding", "delimiter", "commentChar")) {
      option(name, name, Descriptor::name);
    }
    for (String name : List.of("quoteChar", "escapeChar")) {
      option(name, name, DialectDescriptors::character);
    }
    option("headerJoin", "headerJoin", Descriptor::text);
    for (String name : List.of("header", "doubleQuote", "skipInitialSpace")) {
      option(name, name, flag -> String.valueOf(flag.flag()));
    }
    option("headerRows", "headerRows", DialectDescriptors::rows);
    option("skipFooter", "skipFooter", lines -> String.valueOf(lines.number(0, Integer.MAX_VALUE)));
    option("nullSequence", "nullValues", Descriptor::text);
    option("lineTerminator", "lineTerminator", DialectDescriptors::lineEnd);
    if (!dialect.get("commentRows").items().isEmpty()) {
      option("commentRows", "commentRows", DialectDescriptors::rows);
    }
    if (List.of("false").equals(options.get("header"))) {
      // Tools write the default of headerRows even then.
      options.remove("headerRows", List.of("1"));
    }
    dialect.ignore(
        "$schema", "name", "title", "description", "csvddfVersion", "caseSensitiveHeader");
    // The standard has readers of delimited files pass over what is meant for other formats.
    dialect.ignore("property", "itemType", "itemKeys", "sheetNumber", "sheetName", "table");
    dialect.refuseOthers();
    return Map.copyOf(options);
  }

  private void option(String property, String option, Function<Descriptor, String> reader) {
    String value = dialect.get(property).optional(reader);
    if (value != null) {
      options.put(option, List.of(value));
    }
  }

  private static String character(Descriptor character) {
    String text = character.text();
    if (text.length() > 1 && !text.equals("none")) {
      throw character.fault("must be one character");
    }
    return text.isEmpty() ? "none" : text;
  }

  private static String lineEnd(Descriptor end) {
    return switch (end.text()) {
      case "\r\n" -> "crlf";
      case "\n" -> "lf";
      case "\r" -> "cr";
      default -> throw end.fault("must be \\r\\n, \\n or \\r: no other line end is read");
    };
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
