package sluice.fault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static sluice.fault.Site.eventually;

import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import sluice.fault.CommitCutter.Loss;
import sluice.fault.Site.Victim;
import sluice.fault.Workload.Way;

/** Real processes, with a 256 MB heap, that are killed or cut off in the middle of a job. */
class CrashIT {
  private static final String MIDDLE =
      "insert into t (id) values (" + (Workload.ROWS / 2 + 1) + ")";

  @TempDir private static Path folder;
  private static Site site;
  private static Workload work;

  @BeforeAll
  static void start() throws IOException {
    work = new Workload(folder);
    site = new Site(folder);
  }

  @AfterAll
  static void stop() throws IOException {
    site.close();
  }

  /** Starts a job that has to wait in the middle of its file until the other connection lets go. */
  private static String submitHeld(Way way, Connection other) throws SQLException {
    work.prepare(site, way);
    other.setAutoCommit(false);
    other.createStatement().execute(MIDDLE);
    String job = work.submit(site, way, "default");
    eventually(() -> site.get(job).getString("waiting").contains("lock"));
    return job;
  }

  @ParameterizedTest
  @CsvSource({
    "SLUICE, KEYED",
    "SLUICE, KEYED_BY_CHUNK",
    "STATE, KEYED_BY_CHUNK",
    "TARGET, KEYED_BY_CHUNK",
    "TARGET, UPSERT"
  })
  void aJobFinishesByItselfAfterAKillInItsMiddle(Victim victim, Way way) throws SQLException {
    String job;
    try (Connection other = site.connect()) {
      job = submitHeld(way, other);
      site.kill(victim);
      if (victim != Victim.TARGET) {
        boolean seen = !site.sql("select count(*) from t").equals("0");
        assertThat(seen).isEqualTo(way == Way.KEYED_BY_CHUNK);
      }
    }
    work.verify(site, way, job);
  }

  @Test
  void sigtermHandsARunningJobBack() throws SQLException {
    String job;
    try (Connection other = site.connect()) {
      job = submitHeld(Way.KEYED, other);
      site.sluice().terminate();
      eventually(() -> site.sql("select count(*) from pg_locks where not granted").equals("0"));
    }
    site.sluice().start();
    assertThat(work.verify(site, Way.KEYED, job).getList("attempts")).hasSize(2);
  }

  @Test
  void aTransactionThatIsKilledInItsLastStepShowsNothingAndThenCommitsOnce() throws SQLException {
    String job;
    try (Connection other = site.connect()) {
      job = submitSteps("default", other);
      eventually(
          () -> site.get(job).getList("steps.state").equals(List.of("done", "done", "running")));
      site.kill(Victim.SLUICE);
      assertThat(site.sql("select string_agg(id::text, ',') from heads")).isEqualTo("0");
    }
    assertStepsCommittedOnce(job);
  }

  @ParameterizedTest
  @EnumSource
  void theLedgerSettlesATransactionWhoseCommitWasCutOff(Loss loss) throws SQLException {
    String job;
    try (Connection other = site.connect()) {
      site.proxy().cutNextCommit(loss);
      job = submitSteps("proxied", other);
    }
    assertStepsCommittedOnce(job);
  }

  /** Starts a transaction whose last step has to wait until the other connection lets go. */
  private static String submitSteps(String connection, Connection other) throws SQLException {
    site.sql(
        """
        drop table if exists heads, tails;
        create table heads (id int); insert into heads values (0);
        create table tails (id int primary key)
        """);
    other.setAutoCommit(false);
    other.createStatement().execute("insert into tails values (2)");
    String file =
        site.http()
            .multiPart("file", "ids.csv", "id\n1\n2\n".getBytes(UTF_8))
            .post("/v1/files")
            .path("id");
    var steps =
        List.of(
            Map.of("deleteRows", "heads"),
            Map.of("fileId", file, "table", "heads"),
            Map.of("fileId", file, "table", "tails"));
    return site.http()
        .contentType("application/json")
        .body(Map.of("connection", connection, "steps", steps))
        .post("/v1/transactions")
        .path("links.self");
  }

  private static void assertStepsCommittedOnce(String path) {
    JsonPath job = site.awaitEnd(path);

    assertThat(job.getList("attempts")).hasSize(2);
    assertThat(job.getList("steps.state")).containsOnly("committed");
    assertThat(job.getList("steps.rows.loaded")).containsExactly(0, 2, 2);
    assertThat(job.getInt("steps[0].affected")).isOne();
    assertThat(
            site.sql(
                "select string_agg(id::text, ',') from (table heads union all table tails) both_"))
        .isEqualTo("1,2,1,2");
  }

  @Test
  void aDeadlockIsRetried() throws SQLException {
    String job;
    try (Connection other = site.connect()) {
      work.prepare(site, Way.KEYED);
      other.setAutoCommit(false);
      other.createStatement().execute(MIDDLE);
      job = work.submit(site, Way.KEYED, "default");
      // The server ends whichever of two deadlocked sessions is the first to have waited a second.
      eventually(() -> !site.sql("select count(*) from pg_locks where not granted").equals("0"));
      other.createStatement().execute("insert into t (id) values (1)");
    }
    assertThat(work.verify(site, Way.KEYED, job).getString("attempts[0].failure.message"))
        .contains("deadlock");
  }

  @ParameterizedTest
  @CsvSource({
    "ANSWER, KEYLESS",
    "REQUEST, KEYLESS",
    "ANSWER, KEYLESS_BY_CHUNK",
    "REQUEST, KEYLESS_BY_CHUNK",
    "ANSWER, NEW_TABLE"
  })
  void theLedgerSettlesACommitThatWasCutOff(Loss loss, Way way) {
    work.prepare(site, way);
    site.proxy().cutNextCommit(loss);
    JsonPath job = work.verify(site, way, work.submit(site, way, "proxied"));
    assertThat(job.getString("attempts[0].failure.code")).isEqualTo("connection-unavailable");
  }

  @Test
  void aCancelledJobLeavesNoStagingTableAndARetryLoadsEachRowOnce() throws SQLException {
    String job;
    try (Connection other = site.connect()) {
      work.prepare(site, Way.NEW_TABLE);
      other.setAutoCommit(false);
      other.createStatement().execute("create table t ()");
      job = work.submit(site, Way.NEW_TABLE, "default");
      eventually(() -> site.get(job).getString("waiting").contains("lock"));
      assertThat(site.stagingTables()).isOne();
      site.http().post(job + "/cancel");
      assertThat(site.awaitEnd(job).getString("state")).isEqualTo("cancelled");
      eventually(() -> site.stagingTables() == 0);
    }
    site.http().post(job + "/retry").then().statusCode(202);
    work.verify(site, Way.NEW_TABLE, job);
  }

  /** The pause is not a wait for anything: it picks the moment of the kill. */
  @Test
  void jobsSurviveKillsAtRandomMoments() {
    Random random = new Random(Long.getLong("seed", 1));
    int kills = Integer.getInteger("kills", 3);
    long[] usual = new long[Way.values().length];
    int interrupted = 0;
    for (int i = 0; i < kills; i++) {
      Way way = Way.values()[i % usual.length];
      if (usual[way.ordinal()] == 0) {
        usual[way.ordinal()] = nanosOf(way);
      }
      work.prepare(site, way);
      String job = work.submit(site, way, "default");
      LockSupport.parkNanos(random.nextLong(usual[way.ordinal()]));
      site.kill(Victim.values()[i % Victim.values().length]);
      interrupted += work.verify(site, way, job).getList("attempts").size() > 1 ? 1 : 0;
    }
    System.out.printf("%d kills, of which %d made a job try again%n", kills, interrupted);
  }

  private static long nanosOf(Way way) {
    work.prepare(site, way);
    String job = work.submit(site, way, "default");
    long start = System.nanoTime();
    site.awaitEnd(job);
    return System.nanoTime() - start;
  }

  @Test
  void fiveMillionBadRowsFitInTheHeapAndAreAllListed() throws IOException {
    int bad = 5_000_000;
    Path file = folder.resolve("bad.csv");
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("a,b\n1,1\n");
      for (int i = 0; i < bad; i++) {
        out.write("x" + i + ",y\n");
      }
    }
    site.sql("create table bad (a int, b int)");
    String path = site.submit(file, "maxErrors=" + bad);
    assertThat(site.awaitEnd(path).getInt("rows.rejected")).isEqualTo(bad);
    assertThat(site.get(path + "/errors/summary").getList("items.count")).containsExactly(bad, bad);
    List<Integer> chunks = site.get(path + "/chunks?limit=1000").getList("items.lastLine");
    assertThat(chunks).endsWith(bad + 2);
    JsonPath last = site.get(path + "/errors?column=a&chunk=" + (chunks.size() - 1));
    assertThat(last.getString("items[0].value"))
        .isEqualTo("x" + (last.getInt("items[0].line") - 3));
  }
}
