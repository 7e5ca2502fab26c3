package sluice.target.jdbc;

import sluice.target.Link;
import sluice.target.sql.Commands;
import sluice.target.sql.Destination;
import sluice.target.sql.SqlWriter;

/** Commands by any driver. */
final class JdbcCommands extends Commands {
  JdbcCommands(Link link) {
    super(link, new JdbcQueries(link));
  }

  @Override
  protected SqlWriter.Judge judge(Destination to) {
    return new StandardRefusals(to);
  }
}
