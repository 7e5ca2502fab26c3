package sluice.api;

import com.google.common.net.PercentEscaper;
import sluice.target.TableName;

/** Relative links to resources whose names can hold any character. */
final class Links {
  private static final PercentEscaper ESCAPER = new PercentEscaper("-._~", false);

  private Links() {}

  static String escape(String text) {
    return ESCAPER.escape(text);
  }

  static String connection(String name) {
    return "/v1/connections/" + escape(name);
  }

  static String table(String connection, TableName table) {
    return connection(connection) + "/tables/" + escape(table.toString());
  }

  static String schema(String name, int version) {
    return "/v1/schemas/" + escape(name) + "@" + version;
  }
}
