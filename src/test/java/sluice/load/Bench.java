package sluice.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.sql.DataSource;
import sluice.csv.Source;
import sluice.embedded.TestPostgres;
import sluice.schema.TableSchema;
import sluice.target.Target;
import sluice.target.postgres.PostgresTarget;

/**
 * A real database to load into, without the service around it. The table is {@code t} unless named.
 */
public final class Bench {
  public static final Instant TIME = Instant.parse("2024-05-06T07:08:09Z");

  private static final ExecutorService THREADS = Executors.newCachedThreadPool();
  private static final TestPostgres DATABASE = TestPostgres.freshDatabase();
  private static final DataSource POOL = Pools.of(DATABASE);

  private final Target target = new PostgresTarget(POOL);

  /** Begins with nothing in the database. */
  public Bench() {
    asSuperuser("drop schema if exists public, other cascade");
    asSuperuser(
        "grant create on database " + rows("select current_database()").get(0) + " to " + role());
    sql("create schema public");
  }

  public Target target() {
    return target;
  }

  public String role() {
    return DATABASE.username();
  }

  public Connection connect() throws SQLException {
    return POOL.getConnection();
  }

  /** Options are written as name=value; a schema's JSON may have single quotes. */
  public MemoryJournal load(String csv, String... options) {
    MemoryJournal journal = new MemoryJournal();
    attempt(UUID.randomUUID(), 1, journal, csv, options).run();
    return journal;
  }

  public Load attempt(UUID job, int number, Journal journal, String csv, String... options) {
    Map<String, List<String>> given = new LinkedHashMap<>();
    for (String option : options) {
      String[] parts = option.split("=", 2);
      given.computeIfAbsent(parts[0], name -> new ArrayList<>()).add(parts[1]);
    }
    List<String> document = given.remove("schema");
    TableSchema schema =
        document == null ? null : TableSchema.read(document.get(0).replace('\'', '"'));
    LoadOptions read = LoadOptions.read(given, schema);
    byte[] bytes = csv.getBytes(UTF_8);
    Upload file = new Upload(source(bytes), "t.csv", Hashing.sha256().hashBytes(bytes).toString());
    LoadRequest request =
        new LoadRequest(job, number, TIME, file, read.tableFor(file.name()), schema, read, null);
    return new Load(target, request, journal, THREADS);
  }

  private static Source source(byte[] bytes) {
    return new Source() {
      @Override
      public InputStream open() {
        return new ByteArrayInputStream(bytes);
      }

      @Override
      public long size() {
        return bytes.length;
      }
    };
  }

  public void sql(String statements) {
    execute(POOL, statements);
  }

  public void asSuperuser(String statements) {
    execute(DATABASE.superuser(), statements);
  }

  private static void execute(DataSource source, String statements) {
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(statements);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Each row's values with a bar between them. */
  public List<String> rows(String query) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row.toString());
      }
      return rows;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  public List<String> table() {
    return rows("select * from t order by t");
  }

  /** All tables but the ledger, temporary ones included. */
  public List<String> tables() {
    return rows(
        """
        select tablename from pg_tables
        where schemaname ~ '^(public|pg_temp)' and tablename <> 'sluice_ledger' order by 1""");
  }
}
