package sluice.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static sluice.load.RefusedRowsTest.lines;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sluice.schema.SluiceException;
import sluice.target.Attempt;
import sluice.target.Checkpoint;
import sluice.target.Session;
import sluice.target.postgres.PostgresTarget;

/** Several attempts at one job, of which only one may ever count. */
class AttemptsTest {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Bench db = new Bench();
  private final UUID job = UUID.randomUUID();

  /** Runs something of the test's own just before the load's nth commit. */
  private static MemoryJournal beforeCommit(int nth, Runnable action) {
    return new MemoryJournal() {
      private int commits;

      @Override
      public void committing() {
        if (++commits == nth) {
          action.run();
        }
      }
    };
  }

  private static void crash() {
    throw new IllegalStateException("crash");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void aLoadByChunksResumesAtTheFirstThatIsMissing(int crashAt) {
    String file = "n,code\n1,007\n2,a\nshort\n4,b\n5,c\nshort\n7,d\n";
    String[] options = {"commit=chunk", "chunkRows=2", "mode=create"};
    MemoryJournal journal = beforeCommit(crashAt, AttemptsTest::crash);
    assertThatThrownBy(db.attempt(job, 1, journal, file, options)::run).hasMessage("crash");
    assertThat(Load.settle(db.target(), job, 2)).isEqualTo(new Outcome.Unfinished(crashAt - 1));
    db.attempt(job, 3, journal, file, options).run();
    assertThat(db.table()).containsExactly("1|007", "2|a", "4|b", "5|c", "7|d");
    assertThat(journal.errors()).containsExactly("4 missing-cell code", "7 missing-cell code");
  }

  @ParameterizedTest
  @ValueSource(strings = {"truncate t", "drop table t"})
  void aLoadDoesNotResumeOnceItsCommittedRowsAreGone(String sql) {
    String[] options = {"commit=chunk", "chunkRows=1"};
    MemoryJournal journal = beforeCommit(2, AttemptsTest::crash);
    assertThatThrownBy(db.attempt(job, 1, journal, "a\n1\n2\n", options)::run).hasMessage("crash");
    db.sql(sql);
    assertThatThrownBy(db.attempt(job, 2, journal, "a\n1\n2\n", options)::run)
        .hasMessageContaining("no longer in");
  }

  @Test
  void rowsThatWaitForTheirParentOutliveACrash() {
    db.sql("create table t (id int primary key, parent int references t)");
    String file = "id,parent\n1,3\n2,\n3,2\n";
    String[] options = {"commit=chunk", "chunkRows=1", "maxErrors=0"};
    MemoryJournal journal = beforeCommit(3, AttemptsTest::crash);
    assertThatThrownBy(db.attempt(job, 1, journal, file, options)::run).hasMessage("crash");
    db.attempt(job, 2, journal, file, options).run();
    assertThat(db.table()).containsExactly("1|3", "2|null", "3|2");
    assertThat(journal.errors()).isEmpty();
  }

  @Test
  void anAttemptAfterTheCommitLoadsNothingAgain() {
    MemoryJournal journal = new MemoryJournal();
    db.attempt(job, 1, journal, "a,b\n1,2\nshort\n", "force=true").run();
    db.attempt(job, 2, journal, "a,b\n1,2\nshort\n", "force=true").run();
    assertThat(db.table()).containsExactly("1|2");
    assertThat(journal.errors()).hasSize(1);
    assertThat(Load.settle(db.target(), job, 3)).isEqualTo(new Outcome.Loaded());
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 200_000})
  void aFrozenAttemptLosesItsLocksAndWritesNothingWhenItWakes(int rows) {
    String file = "n\n" + lines(rows, String::valueOf);
    MemoryJournal frozen =
        beforeCommit(1, () -> db.attempt(job, 2, new MemoryJournal(), file, "key=n").run());
    assertThatThrownBy(db.attempt(job, 1, frozen, file, "key=n")::run)
        .isInstanceOf(SluiceException.class);
    assertThat(db.rows("select count(*) from t")).containsExactly("" + rows);
    assertThat(db.tables()).containsExactly("t");
  }

  @Test
  void anAttemptThatStartsAfterALaterOneIsTurnedAway() {
    Load.settle(db.target(), job, 2);
    assertThatThrownBy(db.attempt(job, 1, new MemoryJournal(), "a\n1\n")::run)
        .hasMessageContaining("later attempt");
    assertThat(db.tables()).isEmpty();
  }

  @Test
  void aLoadThatWaitsForALockSaysSoAndCanBeStopped() throws SQLException {
    db.sql("create table t (a int)");
    MemoryJournal journal = new MemoryJournal();
    Load load = db.attempt(job, 1, journal, "a\n1\n");
    try (Connection other = db.connect();
        Statement statement = other.createStatement()) {
      statement.execute("begin; lock table t");
      CompletableFuture<Void> running = CompletableFuture.runAsync(load::run);
      await().atMost(PATIENCE).until(() -> journal.waiting() != null);
      assertThat(journal.waiting()).contains("lock");
      load.stop();
      assertThat(running).failsWithin(PATIENCE);
      await()
          .atMost(PATIENCE)
          .until(() -> db.rows("select 1 from pg_locks where not granted").isEmpty());
      statement.execute("rollback");
    }
    assertThat(db.table()).isEmpty();
  }

  @Test
  void aSessionThatWaitsForASilentServerCanBeStopped() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        var pool =
            Pools.of(
                "jdbc:postgresql://127.0.0.1:" + silent.getLocalPort() + "/x?sslmode=disable",
                "x",
                "x")) {
      Session session = new PostgresTarget(pool).open(new Attempt(job, 1));
      CompletableFuture<Checkpoint> claim =
          CompletableFuture.supplyAsync(session::claim, task -> new Thread(task).start());
      try (Socket unanswered = silent.accept()) {
        unanswered.getInputStream().read();
        new Thread(session::abort).start();
        assertThat(claim).failsWithin(PATIENCE);
      }
    }
  }

  @Test
  void aColumnThatChangesBetweenChunksIsNeverWrittenAsItsOldType() {
    db.sql("create table t (a bigint)");
    MemoryJournal journal =
        new MemoryJournal() {
          @Override
          public void committed(int chunks) {
            db.sql("alter table t alter a type float8");
          }
        };
    String[] options = {"commit=chunk", "chunkRows=1"};
    assertThatThrownBy(db.attempt(job, 1, journal, "a\n1\n2\n", options)::run)
        .hasMessageContaining("changed during the load");
    db.attempt(job, 2, journal, "a\n1\n2\n", options).run();
    assertThat(db.table()).containsExactly("1", "2");
  }
}
