package sluice.target.sql;

import static java.util.stream.Collectors.joining;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import sluice.schema.Batch;
import sluice.target.Link;

/** A piece of a query, with the values for its question marks. */
public final class Clause {
  private final String sql;
  private final List<Argument> arguments;

  private interface Argument {
    void bind(PreparedStatement statement, int index) throws SQLException;
  }

  private Clause(String sql, List<Argument> arguments) {
    this.sql = sql;
    this.arguments = arguments;
  }

  /** Joins clauses, and strings of SQL. */
  public static Clause of(Object... parts) {
    return join(
        "",
        Stream.of(parts)
            .map(
                part ->
                    part instanceof Clause clause ? clause : new Clause((String) part, List.of()))
            .toList());
  }

  public static Clause join(String separator, List<Clause> parts) {
    return new Clause(
        parts.stream().map(part -> part.sql).collect(joining(separator)),
        parts.stream().flatMap(part -> part.arguments.stream()).toList());
  }

  public static Clause bound(String placeholder, Object value) {
    return new Clause(placeholder, List.of((statement, i) -> statement.setObject(i, value)));
  }

  /** Binds the batch's first cell. */
  public static Clause bound(String placeholder, Binder binder, Batch value) {
    return new Clause(placeholder, List.of((statement, i) -> binder.bind(statement, i, value, 0)));
  }

  /** The statement, with its values set. */
  PreparedStatement prepare(Link link) {
    return link.call(
        connection -> {
          PreparedStatement statement = link.watch(connection.prepareStatement(sql));
          for (int i = 0; i < arguments.size(); i++) {
            arguments.get(i).bind(statement, i + 1);
          }
          return statement;
        });
  }
}
