package sluice.target.sql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import sluice.target.TableName;

/** The one place where a user's names enter SQL. */
public record Quoting(String open, String close) {
  public static final Quoting STANDARD = new Quoting("\"", "\"");

  public String name(String name) {
    return open + name.replace(close, close + close) + close;
  }

  public String names(List<String> names) {
    return names.stream().map(this::name).collect(joining(", "));
  }

  public String table(TableName table) {
    String namespace = table.namespace();
    return (namespace == null ? "" : name(namespace) + ".") + name(table.name());
  }
}
