package sluice.file;

import static io.restassured.RestAssured.given;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.hash.Hashing;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import sluice.SluiceProcess;

class TusClientIT {
  private static final String KEY = "a-key-of-the-uploader";
  private static final int ROWS = 200_000;

  @Test
  @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void theRealClientFinishesAnUploadAcrossAKilledServer(@TempDir Path folder) throws IOException {
    assumeTrue(Files.exists(Path.of("node_modules/tus-js-client")), "npm ci has not been run");
    String csv =
        IntStream.range(0, ROWS).mapToObj(n -> n + ",é\n").collect(joining("", "n,s\n", ""));
    Path file = Files.writeString(folder.resolve("numbers.csv"), csv);
    try (SluiceProcess sluice = new SluiceProcess(folder.resolve("data"))) {
      sluice.setting("sluice.keys.up.secret", KEY).setting("sluice.keys.up.role", "load");
      String url = sluice.start().baseUrl();
      Process client =
          new ProcessBuilder("node", "src/test/js/tus-upload.js", url, KEY, file.toString())
              .redirectErrorStream(true)
              .start();
      try (BufferedReader said = client.inputReader()) {
        assertThat(said.readLine()).isEqualTo("halfway");
        sluice.kill();
        client.getOutputStream().close();
        sluice.setting("quarkus.http.port", URI.create(url).getPort()).start();

        assertThat(said.readLine()).isEqualTo("resumed at 1000000");
        given()
            .header("Authorization", "Bearer " + KEY)
            .post(url + "/v1/jobs?wait=60&fileId=" + said.readLine())
            .then()
            .body("table", equalTo("numbers"))
            .body("file.sha256", equalTo(Hashing.sha256().hashString(csv, UTF_8).toString()))
            .body("rows.loaded", equalTo(ROWS));
      } finally {
        client.destroyForcibly();
      }
    }
  }
}
