package sluice.target.mariadb;

import sluice.target.Link;
import sluice.target.TableName;
import sluice.target.sql.Commands;
import sluice.target.sql.Destination;
import sluice.target.sql.ParsedSql;
import sluice.target.sql.SqlWriter;

/** Commands on a server where some tables cannot roll back. */
final class MariaDbCommands extends Commands {
  MariaDbCommands(Link link) {
    super(link, new MariaDbQueries(link));
  }

  @Override
  protected SqlWriter.Judge judge(Destination to) {
    return new Refusals(to);
  }

  @Override
  protected void requireRollback(ParsedSql sql) {
    super.requireRollback(sql);
    String current = link.first("select database()", row -> row.getString(1)).orElseThrow();
    new Writes(link).follow(sql.text(name -> "?"), current);
  }

  @Override
  protected void requireRollback(TableName table) {
    new Writes(link).follow(table);
  }
}
