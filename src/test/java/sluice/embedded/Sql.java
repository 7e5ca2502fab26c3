package sluice.embedded;

import org.jdbi.v3.core.Jdbi;

/** One statement on a connection of its own. */
final class Sql {
  private Sql() {}

  static String value(Login login, String query) {
    return jdbi(login).withHandle(handle -> handle.select(query).mapTo(String.class).one());
  }

  static void execute(Login login, String statement) {
    jdbi(login).useHandle(handle -> handle.execute(statement));
  }

  private static Jdbi jdbi(Login login) {
    return Jdbi.create(TestPostgres.dataSource(login));
  }
}
