package sluice.target.postgres;

import java.util.List;
import sluice.target.Link;
import sluice.target.sql.Commands;
import sluice.target.sql.Destination;
import sluice.target.sql.Limit;
import sluice.target.sql.ParsedSql;
import sluice.target.sql.SqlWriter;

/** Commands on PostgreSQL. */
final class PostgresCommands extends Commands {
  PostgresCommands(Link link) {
    super(link, new PostgresQueries(link));
  }

  @Override
  protected SqlWriter.Judge judge(Destination to) {
    return (e, batch, rows) -> Refusals.ofCommand(e);
  }

  /** Its numbers include NaN and the infinities. */
  @Override
  protected List<Limit> limits(Destination to) {
    return List.of();
  }

  /** TRUNCATE rolls back, and the server itself fails a procedure that tries to commit. */
  @Override
  protected void requireRollback(ParsedSql sql) {}
}
