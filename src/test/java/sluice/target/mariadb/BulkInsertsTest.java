package sluice.target.mariadb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static sluice.load.Bench.lines;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import sluice.load.Bench;
import sluice.load.Load;
import sluice.load.MemoryJournal;
import sluice.target.WriteSettings;

/** New tables, with files that take several packets. */
class BulkInsertsTest {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final int ROWS = 12_000;
  private static final String FILE = "id,s\n" + lines(ROWS, i -> i + ",text " + i);

  private final Bench db = new Bench(MariaDbContract.database(WriteSettings.DEFAULT));

  @BeforeEach
  void onlyMariaDbHasTheProtocol() {
    assumeTrue(db.target().product().contains("MariaDB"));
  }

  private long status(String name) {
    return Long.parseLong(
        db.rows("show global status like '" + name + "'").get(0).replace(name + "|", ""));
  }

  @Test
  void everyTypeArrivesAsItDoesByInsertStatements() {
    String schema =
        """
        schema={'fields': [{'name': 'i', 'type': 'integer'}, {'name': 'n', 'type': 'number'},
          {'name': 'b', 'type': 'boolean'}, {'name': 'd', 'type': 'date'}, {'name': 'c', 'type': 'time'},
          {'name': 'm', 'type': 'datetime'}, {'name': 'u', 'type': 'string', 'format': 'uuid'},
          {'name': 'x', 'type': 'string', 'format': 'binary'}, {'name': 'j', 'type': 'array'}, {'name': 's'}]}""";
    String file =
        """
        i,n,b,d,c,m,u,x,j,s
        -9223372036854775808,-0.05,true,0001-01-01,00:00:00,1969-12-31T23:59:59.000001,123e4567-e89b-12d3-a456-426614174000,AP9c,[1.10],"\\N\t'😀 "
        1,,,,,,,,,
        9223372036854775807,1e-30,false,9999-12-31,23:59:59.999999,9999-12-31T23:59:59.5,,4A==,[],%s
        0,12345678901234567890123456789012345.123456789012345678901234567891,,1582-10-10,07:08:09.05,0001-01-01T00:00:00,,,,%s
        """
            .formatted("é".repeat(200), "x".repeat(70_000));
    long prepared = status("Com_stmt_prepare");
    assertThat(db.load(file, schema).errors()).isEmpty();
    assertThat(status("Com_stmt_prepare") - prepared).isOne();
    List<String> inBulk = db.values("t");

    Bench plain = new Bench(MariaDbContract.database(new WriteSettings(false, 1000)));
    plain.load(file, schema);
    assertThat(inBulk).hasSize(4).isEqualTo(plain.values("t"));
  }

  @Test
  void aDuplicateInAnyPacketCostsOnlyItselfAndLeavesNoStatementPrepared() {
    String rows = lines(ROWS, i -> (i % 5000 == 0 ? 1 : i) + ",text " + i);
    assertThat(db.load("id,s\n" + rows, "key=id").errors())
        .containsExactly("5001 duplicate-key id PRIMARY", "10001 duplicate-key id PRIMARY");
    assertThat(db.rows("select count(*), sum(s = concat('text ', id)) from t"))
        .containsExactly((ROWS - 2) + "|" + (ROWS - 2));
    assertThat(status("Prepared_stmt_count")).isZero();
  }

  @Test
  void aFailureOrADryRunLeavesNoTable() {
    assertThatThrownBy(() -> db.load(FILE + "1,again\n", "key=id", "maxErrors=0"))
        .hasMessageContaining("maxErrors");
    assertThat(db.load(FILE, "dryRun=true").errors()).isEmpty();
    assertThat(db.tables()).isEmpty();
  }

  @Test
  void aServerThatPreparesNoMoreStatementsStillGetsTheRows() {
    TestServer.get().asRoot("set global max_prepared_stmt_count = 0");
    try {
      db.load(FILE);
    } finally {
      TestServer.get().asRoot("set global max_prepared_stmt_count = default");
    }
    assertThat(db.rows("select count(*) from t")).containsExactly("" + ROWS);
  }

  @Test
  void aLoadThatIsStoppedInMidWriteLeavesNoTable() throws SQLException {
    db.sql("create table parent (id bigint primary key)");
    String schema =
        """
        schema={'fields': [{'name': 'id', 'type': 'integer'}, {'name': 's'}],
          'foreignKeys': [{'fields': ['id'], 'reference': {'resource': 'parent', 'fields': ['id']}}]}""";
    UUID job = UUID.randomUUID();
    Load load = db.attempt(job, 1, new MemoryJournal(), FILE, schema);
    try (Connection other = db.connect();
        Statement statement = other.createStatement()) {
      db.sql("insert into parent values (1)");
      other.setAutoCommit(false);
      statement.execute("select id from parent for update");
      CompletableFuture<Void> running =
          CompletableFuture.runAsync(load::run, task -> new Thread(task).start());
      await()
          .atMost(PATIENCE)
          .until(() -> running.isDone() || status("Innodb_row_lock_current_waits") > 0);
      assertThat(running).isNotDone();
      load.stop();
      assertThat(running).failsWithin(PATIENCE);
      other.rollback();
    }
    Load.settle(db.target(), job, 2);
    assertThat(db.tables()).containsExactly("parent");
  }
}
