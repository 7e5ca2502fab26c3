package sluice.target;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A pooled connection that never commits by itself, and whose faults are {@link TargetException}s.
 */
public final class Link implements AutoCloseable {
  private final Connection connection;
  private final Function<SQLException, TargetException> faults;

  /** Something done with a JDBC object. */
  @FunctionalInterface
  public interface Step<A, R extends @Nullable Object> {
    R apply(A argument) throws SQLException;
  }

  private Link(Connection connection, Function<SQLException, TargetException> faults) {
    this.connection = connection;
    this.faults = faults;
  }

  public static Link open(DataSource source, Function<SQLException, TargetException> faults) {
    try {
      Connection connection = source.getConnection();
      try {
        connection.setAutoCommit(false);
      } catch (SQLException e) {
        connection.close();
        throw e;
      }
      return new Link(connection, faults);
    } catch (SQLException e) {
      throw faults.apply(e);
    }
  }

  public <R extends @Nullable Object> R call(Step<Connection, R> step) {
    try {
      return step.apply(connection);
    } catch (SQLException e) {
      throw faults.apply(e);
    }
  }

  /** Runs SQL exactly as it is written, with no parameters and no JDBC escapes. */
  public void execute(String sql) {
    call(
        c -> {
          try (Statement statement = c.createStatement()) {
            statement.setEscapeProcessing(false);
            return statement.execute(sql);
          }
        });
  }

  public int update(String sql, @Nullable Object... arguments) {
    return prepared(sql, arguments, PreparedStatement::executeUpdate);
  }

  public <T> List<T> list(String sql, Step<ResultSet, T> mapper, @Nullable Object... arguments) {
    List<T> all = new ArrayList<>();
    scan(sql, 0, row -> all.add(mapper.apply(row)), arguments);
    return all;
  }

  public <T> Optional<T> first(
      String sql, Step<ResultSet, T> mapper, @Nullable Object... arguments) {
    return list(sql, mapper, arguments).stream().findFirst();
  }

  /** Whether the query's single value is true. */
  public boolean holds(String sql, @Nullable Object... arguments) {
    return first(sql, row -> row.getBoolean(1), arguments).orElse(false);
  }

  /** Visits rows while the visitor answers true, fetching so many at a time, or all for 0. */
  public void scan(
      String sql, int fetchSize, Step<ResultSet, Boolean> visitor, @Nullable Object... arguments) {
    prepared(
        sql,
        arguments,
        statement -> {
          statement.setFetchSize(fetchSize);
          try (ResultSet rows = statement.executeQuery()) {
            boolean more = true;
            while (more && rows.next()) {
              more = visitor.apply(rows);
            }
            return more;
          }
        });
  }

  private <R> R prepared(
      String sql, @Nullable Object[] arguments, Step<PreparedStatement, R> step) {
    return call(
        c -> {
          try (PreparedStatement statement = c.prepareStatement(sql)) {
            for (int i = 0; i < arguments.length; i++) {
              statement.setObject(i + 1, arguments[i]);
            }
            return step.apply(statement);
          }
        });
  }

  public void commit() {
    try {
      connection.commit();
    } catch (SQLException e) {
      throw faults.apply(e);
    }
  }

  /**
   * Rolls back, or else cuts the connection, which the server takes as a rollback.
   *
   * @return whether the link can still be used
   */
  public boolean rollback() {
    try {
      connection.rollback();
      return true;
    } catch (SQLException e) {
      abort();
      return false;
    }
  }

  /** Cuts the connection, from any thread. */
  public void abort() {
    try {
      connection.unwrap(Connection.class).abort(Runnable::run);
    } catch (SQLException alreadyGone) {
      // There is nothing left to cut.
    }
  }

  /** Rolls back first: a pool that restores auto-commit would commit the open work. */
  @Override
  public void close() {
    rollback();
    try {
      connection.close();
    } catch (SQLException alreadyGone) {
      // The pool discards a connection that it cannot take back.
    }
  }
}
