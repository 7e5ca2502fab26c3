package sluice.target.postgres;

import static java.util.stream.Collectors.joining;

import java.util.List;
import sluice.target.TableName;

/** The one place where a user's text enters SQL. */
final class Quote {
  private Quote() {}

  static String name(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String names(List<String> names) {
    return names.stream().map(Quote::name).collect(joining(", "));
  }

  static String table(TableName table) {
    String namespace = table.namespace();
    return (namespace == null ? "" : name(namespace) + ".") + name(table.name());
  }

  /** A literal that means the same whatever standard_conforming_strings says. */
  static String text(String text) {
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }
}
