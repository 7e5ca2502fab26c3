package sluice.target.postgres;

import java.util.List;
import sluice.target.TableName;
import sluice.target.sql.Quoting;

/** How a user's text enters SQL. */
final class Quote {
  private Quote() {}

  static String name(String name) {
    return Quoting.STANDARD.name(name);
  }

  static String names(List<String> names) {
    return Quoting.STANDARD.names(names);
  }

  static String table(TableName table) {
    return Quoting.STANDARD.table(table);
  }

  /** A literal that means the same whatever standard_conforming_strings says. */
  static String text(String text) {
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }
}
