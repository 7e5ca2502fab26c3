package sluice.target.mariadb;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

  /** Any table that is named where the statement says what it writes to counts as written. */
  @Override
  protected void requireRollback(ParsedSql sql) {
    super.requireRollback(sql);
    String head = head(sql);
    String current = link.first("select database()", row -> row.getString(1)).orElseThrow();
    for (TableName table : new Catalog(link).tables()) {
      String namespace = String.valueOf(table.namespace());
      if (mentions(head, table.name())
          && (namespace.equals(current) || mentions(head, namespace))) {
        new BaseTables(link).requireRollback(table);
      }
    }
  }

  /** The statement up to the clause after which tables are only read. */
  private static String head(ParsedSql sql) {
    String text = sql.text(name -> "?");
    String clause =
        switch (sql.verb()) {
          case "insert", "replace" -> "values|select|set";
          case "update" -> "set";
          case "delete" -> "where";
          default -> null;
        };
    if (clause == null) {
      return text;
    }
    Matcher end = word("(?:" + clause + ")(?!`)").matcher(text);
    return end.find() ? text.substring(0, end.start()) : text;
  }

  private static boolean mentions(String text, String name) {
    return word(Pattern.quote(name.replace("`", "``"))).matcher(text).find();
  }

  private static Pattern word(String regex) {
    return Pattern.compile("(?iU)(?<![\\w$])" + regex + "(?![\\w$])");
  }
}
