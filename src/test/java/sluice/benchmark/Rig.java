package sluice.benchmark;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import sluice.SluiceProcess;
import sluice.embedded.TestPostgres;

/** The packaged build and its peers, on one server with the embedded one's settings. */
final class Rig implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final TestPostgres database = TestPostgres.freshDatabase();
  private final TestPostgres state = TestPostgres.freshDatabase();
  private final SluiceProcess sluice;

  /** One upload's times: from createdAt to finishedAt, and all of curl's. */
  record Upload(double jobSeconds, double totalSeconds) {}

  record Answer(JsonNode body, double seconds) {}

  Rig(Path dataDir) {
    sluice =
        new SluiceProcess(dataDir)
            .setting("quarkus.datasource.jdbc.url", state.url())
            .setting("quarkus.datasource.username", state.username())
            .setting("quarkus.datasource.password", state.password())
            .setting("sluice.connections.default.url", database.url())
            .setting("sluice.connections.default.username", database.username())
            .setting("sluice.connections.default.password", database.password())
            .start();
  }

  SluiceProcess sluice() {
    return sluice;
  }

  /** Runs the statements in one transaction. */
  Command psql(String... statements) {
    URI server = URI.create(database.url().substring("jdbc:".length()));
    List<String> words =
        new ArrayList<>(List.of("psql", "-X1qtA", "-vON_ERROR_STOP=1", "" + server));
    for (String statement : statements) {
      words.addAll(List.of("-c", statement));
    }
    return Command.run(
        Map.of(
            "PGUSER",
            database.username(),
            "PGPASSWORD",
            database.password(),
            "PGCLIENTENCODING",
            "UTF8"),
        words);
  }

  static String copy(String table, DataFile file) {
    return "\\copy %s from '%s' with (format csv, header, delimiter '%s')"
        .formatted(table, file.path(), file.shape().delimiter);
  }

  /** So that no contender pays for the pages that another left dirty. */
  void settle() {
    try (var connection = database.superuser().getConnection();
        var statement = connection.createStatement()) {
      statement.execute("checkpoint");
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    Command.run(Map.of(), List.of("sync"));
  }

  /** Throws if the answer is a problem. */
  Answer request(String path, String... curlOptions) {
    List<String> words =
        new ArrayList<>(List.of("curl", "-sS", "-w\n%{time_total}", sluice.baseUrl() + path));
    words.addAll(List.of(curlOptions));
    String output = Command.run(Map.of("LC_ALL", "C"), words).output();
    int end = output.lastIndexOf('\n');
    try {
      JsonNode body = JSON.readTree(output.substring(0, end));
      if (body.has("detail")) {
        throw new IllegalStateException(output);
      }
      return new Answer(body, Double.parseDouble(output.substring(end + 1)));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  Upload upload(DataFile file, String options) {
    Answer answer =
        request("/v1/jobs?table=t&wait=600&force=true" + options, "-Ffile=@" + file.path());
    Duration time =
        Duration.between(
            Instant.parse(answer.body().get("createdAt").asText()),
            Instant.parse(answer.body().get("finishedAt").asText()));
    return new Upload(time.toNanos() / 1e9, answer.seconds());
  }

  /** The count of the table's rows and a sum over all their values. */
  String checksum() {
    return psql("select count(*), sum(hash_record_extended(t, 0)) from t").output();
  }

  @Override
  public void close() {
    sluice.close();
  }
}
