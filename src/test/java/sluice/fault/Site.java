package sluice.fault;

import static io.restassured.RestAssured.given;
import static org.awaitility.Awaitility.await;

import io.restassured.path.json.JsonPath;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import sluice.SluiceProcess;
import sluice.embedded.EmbeddedPostgres;
import sluice.embedded.Login;

/**
 * Sluice, its state and its target as three separate sets of processes, any of which can be killed.
 */
final class Site implements AutoCloseable {
  enum Victim {
    SLUICE,
    STATE,
    TARGET
  }

  private final Path folder;
  private final EmbeddedPostgres target;
  private final CommitCutter proxy;
  private final SluiceProcess sluice;

  Site(Path folder) throws IOException {
    this.folder = folder;
    target = EmbeddedPostgres.start(folder.resolve("target"), 0);
    Login login = target.defaultDatabase();
    int port = URI.create(login.url().substring("jdbc:".length())).getPort();
    proxy = new CommitCutter(port);
    String proxied = login.url().replace(":" + port, ":" + proxy.port()) + CommitCutter.URL_OPTIONS;
    sluice = new SluiceProcess(folder.resolve("sluice"));
    for (String name : List.of("default", "proxied")) {
      sluice
          .setting(
              "sluice.connections." + name + ".url", name.equals("default") ? login.url() : proxied)
          .setting("sluice.connections." + name + ".username", login.username())
          .setting("sluice.connections." + name + ".password", login.password());
    }
    sluice.start();
  }

  SluiceProcess sluice() {
    return sluice;
  }

  CommitCutter proxy() {
    return proxy;
  }

  /** Sends SIGKILL. Sluice is started again here, and a database by its own watcher. */
  void kill(Victim victim) {
    if (victim == Victim.SLUICE) {
      sluice.kill();
      sluice.start();
      return;
    }
    Path data = folder.resolve(victim == Victim.STATE ? "sluice" : "target");
    try {
      String pid = Files.readAllLines(data.resolve("embedded/cluster/postmaster.pid")).get(0);
      ProcessHandle server = ProcessHandle.of(Long.parseLong(pid.strip())).orElseThrow();
      Stream.concat(Stream.of(server), server.descendants())
          .toList()
          .forEach(ProcessHandle::destroyForcibly);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    eventually(() -> sql("select 1").equals("1") && http().get("/v1/jobs").statusCode() == 200);
  }

  RequestSpecification http() {
    return given().baseUri(sluice.baseUrl()).urlEncodingEnabled(false);
  }

  /** Returns the job's path. */
  String submit(Path file, String query) {
    String id =
        http()
            .multiPart(file.toFile())
            .post("/v1/jobs?" + query)
            .then()
            .statusCode(202)
            .extract()
            .path("id");
    return "/v1/jobs/" + id;
  }

  JsonPath get(String path) {
    return http().get(path).then().statusCode(200).extract().jsonPath();
  }

  JsonPath awaitEnd(String job) {
    eventually(() -> get(job + "?wait=5").get("finishedAt") != null);
    return get(job);
  }

  /** A database that is starting makes a question fail, which is no answer yet. */
  static void eventually(Callable<Boolean> condition) {
    await()
        .atMost(Duration.ofMinutes(4))
        .pollInterval(Duration.ofMillis(20))
        .ignoreExceptions()
        .until(condition);
  }

  Connection connect() throws SQLException {
    Login login = target.defaultDatabase();
    return DriverManager.getConnection(login.url(), login.username(), login.password());
  }

  /** Runs SQL on the target, and returns its first value if it has one. */
  String sql(String statements) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      ResultSet rows = statement.execute(statements) ? statement.getResultSet() : null;
      return rows != null && rows.next() ? rows.getString(1) : "";
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  int stagingTables() {
    return Integer.parseInt(
        sql("select count(*) from pg_tables where tablename ~ '^sluice_stage'"));
  }

  @Override
  public void close() throws IOException {
    try (target;
        proxy) {
      sluice.close();
    }
  }
}
