package sluice.embedded;

import static io.restassured.RestAssured.get;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sluice.SluiceProcess;

class EmbeddedIT {
  private static final Pattern PSQL = Pattern.compile("PGPASSFILE=.* -p (\\d+) .*");

  @TempDir Path data;
  private SluiceProcess sluice;

  @BeforeEach
  void prepare() {
    sluice = new SluiceProcess(data);
  }

  @AfterEach
  void stop() {
    sluice.close();
  }

  @Test
  void theLoggedPsqlCommandWorksAndShowsNoPassword() throws Exception {
    assumeTrue(!shell("command -v psql").isEmpty(), "psql is not installed");
    sluice.start();

    assertThat(shell(psql().group() + " -XAtc 'SELECT current_user'")).isEqualTo("sluice");
    assertThat(sluice.log()).doesNotContain(passwords().values());
  }

  @Test
  void afterAKillTheNextStartReplacesTheOrphanedServerOnItsPort() throws IOException {
    startWithARow();
    ProcessHandle orphan = Postmaster.of(data);
    sluice.setting("sluice.embedded.port", psql().group(1));

    sluice.kill();
    sluice.start();

    assertThat(Postmaster.of(data)).isNotEqualTo(orphan);
    assertServesTheRow();
  }

  @Test
  void afterAKillOfSluiceAndTheServerTheNextStartHasTheRows() throws IOException {
    startWithARow();

    sluice.kill();
    Postmaster.of(data).destroyForcibly();
    sluice.start();

    assertServesTheRow();
  }

  @Test
  void afterAKillDuringTheFirstStartTheNextOneWorks() throws IOException {
    sluice.launch();
    await()
        .atMost(Postmaster.PATIENCE)
        .pollInterval(Duration.ofMillis(5))
        .until(() -> Files.exists(data.resolve("embedded/cluster.new/base")));

    sluice.kill();
    assertThat(data.resolve("embedded/cluster")).doesNotExist();

    startWithARow();
    assertServesTheRow();
  }

  @Test
  void aSecondSluiceOnTheSameDataIsRefusedAndHarmsNothing() throws IOException {
    startWithARow();
    ProcessHandle server = Postmaster.of(data);

    try (SluiceProcess second = new SluiceProcess(data).launch()) {
      assertThat(second.awaitExit()).isNotZero();
      assertThat(second.log())
          .containsOnlyOnce("Another Sluice is using")
          .contains("sluice.data-dir")
          .doesNotContain("\tat ", "sluice.connections");
    }

    assertThat(Postmaster.of(data)).isEqualTo(server);
    assertServesTheRow();
  }

  @Test
  void sigtermShutsTheServerDownCleanly() {
    sluice.start().terminate();

    assertServerShutDown();
    assertThat(sluice.log()).doesNotContain("ERROR");
  }

  @Test
  void aStartThatFailsLeavesNoServerBehind() {
    sluice.setting("quarkus.datasource.password", "wrong").launch();

    assertThat(sluice.awaitExit()).isNotZero();
    assertServerShutDown();
  }

  @Test
  void withBothDatabasesElsewhereNoServerStarts() {
    TestPostgres state = TestPostgres.freshDatabase();

    sluice
        .environment("QUARKUS_DATASOURCE_JDBC_URL", state.url())
        .environment("QUARKUS_DATASOURCE_USERNAME", state.username())
        .environment("QUARKUS_DATASOURCE_PASSWORD", state.password())
        .environment("SLUICE_CONNECTIONS_DEFAULT_URL", TestPostgres.freshDatabase().url())
        .start();

    assertReady();
    assertThat(data.resolve("embedded")).doesNotExist();
  }

  @Test
  void rootNeedsNoUserNamespaceEvenForDataThatWasMadeInOne(@TempDir Path programs)
      throws Exception {
    String setpriv = shell("command -v setpriv");
    assumeTrue(shell("id -u").equals("0") && !setpriv.isEmpty(), "only for root on Linux");
    Files.copy(Path.of(setpriv), programs.resolve("setpriv"));
    startWithARow();

    sluice.environment("PATH", programs.toString()).restart();

    assertThat(Postmaster.of(data).info().user()).hasValue("nobody");
    assertServesTheRow();
  }

  private void startWithARow() throws IOException {
    sluice.start();
    Sql.execute(login(), "CREATE TABLE survivor AS SELECT 'kept' AS word");
  }

  private void assertServesTheRow() throws IOException {
    assertReady();
    assertThat(Sql.value(login(), "SELECT word FROM survivor")).isEqualTo("kept");
  }

  private void assertReady() {
    get(sluice.baseUrl() + "/q/health/ready").then().statusCode(200);
  }

  private void assertServerShutDown() {
    assertThat(data.resolve("embedded/server.log")).content().endsWith("system is shut down\n");
    assertThat(data.resolve("embedded/cluster/postmaster.pid")).doesNotExist();
  }

  private Login login() throws IOException {
    String url = "jdbc:postgresql://127.0.0.1:" + psql().group(1) + "/sluice";
    return new Login(url, "sluice", passwords().get(Role.DEFAULT));
  }

  private Map<Role, String> passwords() throws IOException {
    return Passwords.read(data.resolve("embedded/pgpass"));
  }

  private MatchResult psql() {
    return PSQL.matcher(sluice.awaitLog(PSQL).log()).results().findFirst().orElseThrow();
  }

  private static String shell(String command) throws IOException {
    Process process = new ProcessBuilder("sh", "-c", command).redirectErrorStream(true).start();
    return new String(process.getInputStream().readAllBytes(), UTF_8).strip();
  }
}
