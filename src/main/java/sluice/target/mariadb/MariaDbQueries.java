package sluice.target.mariadb;

import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import sluice.schema.Storage;
import sluice.target.Link;
import sluice.target.Sql;
import sluice.target.sql.Binder;
import sluice.target.sql.Lexer;
import sluice.target.sql.ParsedSql;
import sluice.target.sql.Queries;

/** A session is not used again: nothing short of ending it clears its variables and locks. */
final class MariaDbQueries extends Queries {
  private static final Lexer LEXER =
      new Lexer(
          Pattern.compile("(?s)'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`"),
          Pattern.compile("(?:#|--(?=\\s|$))[^\\n]*+"),
          false,
          false);

  /** MariaDB and MySQL each have their own variable, and skip the other's comment. */
  private static final String TIME_LIMIT =
      "set net_write_timeout = %d /*M! , max_statement_time = %d */ /*!50708 , max_execution_time = %d */";

  private static final int LONGEST_PAUSE_SECONDS = 3600;

  /** The DATETIME columns of the result whose comment says that they are in UTC. */
  private final Set<Integer> instants = new HashSet<>();

  MariaDbQueries(Link link) {
    super(link);
  }

  @Override
  protected Lexer lexer() {
    return LEXER;
  }

  @Override
  protected List<String> commandVerbs() {
    return List.of("insert", "update", "delete", "replace", "with", "call");
  }

  @Override
  public ParsedSql parse(String text, Sql.Kind kind, Set<String> declared) {
    ParsedSql sql = super.parse(text, kind, declared);
    LocalFiles.requireNoRequest(sql.text(name -> "?"));
    return sql;
  }

  /** The session is in UTC, and the driver would shift an instant to the JVM's zone. */
  @Override
  public Binder binder(Storage storage) {
    return Binder.standard(
        storage instanceof Storage.Timestamp moment
            ? new Storage.Timestamp(moment.fractionDigits(), false, moment.calendar())
            : storage);
  }

  @Override
  protected void beginReading(@Nullable Duration limit) {
    long seconds = limit == null ? 0 : limit.toSeconds() + 1;
    link.execute(
        TIME_LIMIT.formatted(
            limit == null ? LONGEST_PAUSE_SECONDS : seconds, seconds, seconds * 1000));
    link.execute("start transaction read only");
  }

  /** Prepared on the server, which then checks it, and sends a FLOAT with all of its digits. */
  @Override
  protected PreparedStatement prepare(Connection connection, String sql) throws SQLException {
    PreparedStatement statement =
        connection
            .unwrap(org.mariadb.jdbc.Connection.class)
            .prepareInternal(
                sql,
                java.sql.Statement.NO_GENERATED_KEYS,
                ResultSet.TYPE_FORWARD_ONLY,
                ResultSet.CONCUR_READ_ONLY,
                true);
    findInstants(statement.getMetaData());
    return statement;
  }

  /** It comes before the query: any other statement makes the driver fetch all remaining rows. */
  private void findInstants(@Nullable ResultSetMetaData about) throws SQLException {
    for (int index = 1; about != null && index <= about.getColumnCount(); index++) {
      if (about.getColumnTypeName(index).equals("DATETIME")
          && link.holds(
              """
              select locate(?, column_comment) > 0 from information_schema.columns
              where table_schema = ? and table_name = ? and column_name = ?""",
              ColumnType.UTC,
              about.getCatalogName(index),
              about.getTableName(index),
              about.getColumnName(index))) {
        instants.add(index);
      }
    }
  }

  @Override
  protected Output output(ResultSet rows, int index) throws SQLException {
    ResultSetMetaData about = rows.getMetaData();
    String type = about.getColumnTypeName(index).toLowerCase(Locale.ROOT);
    int precision = about.getPrecision(index);
    String name = type.split(" ", 2)[0];
    return switch (name) {
      case "boolean" -> new Output(new Storage.Bool(), MariaDbQueries::truth);
      case "bit" ->
          precision == 1
              ? Output.standard(new Storage.Bool())
              : new Output(Storage.Decimal.ANY, MariaDbQueries::bits);
      case "tinyint", "smallint", "mediumint", "int", "integer", "year" ->
          new Output(Storage.Whole.LONG, MariaDbQueries::whole);
      case "bigint" ->
          Output.standard(about.isSigned(index) ? Storage.Whole.LONG : new Storage.Decimal(20, 0));
      case "decimal" -> Output.standard(Storage.Decimal.ANY);
      case "date", "time", "datetime", "timestamp" ->
          temporal(instants.contains(index) ? "timestamp" : name);
      default ->
          Output.standard(
              about.getColumnType(index) == Types.VARCHAR && !name.equals("uuid")
                  ? Storage.Text.ANY
                  : storage(name));
    };
  }

  private static Storage storage(String name) {
    int any = Storage.UNBOUNDED;
    return new ColumnType(name, name, "", any, any, 0, 6, "").storage();
  }

  private static Output temporal(String name) {
    Storage storage = storage(name);
    return new Output(
        storage, (row, index) -> Moments.spell(storage, row.getObject(index, String.class)));
  }

  private static @Nullable String whole(ResultSet row, int index) throws SQLException {
    long value = row.getLong(index);
    return row.wasNull() ? null : Long.toString(value);
  }

  /** A TINYINT(1) holds other numbers too. */
  private static @Nullable String truth(ResultSet row, int index) throws SQLException {
    int value = row.getInt(index);
    return row.wasNull() ? null : (value & ~1) == 0 ? String.valueOf(value == 1) : "" + value;
  }

  private static @Nullable String bits(ResultSet row, int index) throws SQLException {
    byte[] value = row.getBytes(index);
    return value == null ? null : new BigInteger(1, value).toString();
  }
}
