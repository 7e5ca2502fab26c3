package sluice.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static sluice.api.Api.request;

import io.restassured.RestAssured;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sluice.SluiceProcess;

/**
 * What only the packaged build shows, since other tests neither run Main nor leave anything out.
 */
class PackagedIT {
  private static SluiceProcess sluice;

  @BeforeAll
  static void start(@TempDir Path data) {
    sluice = new SluiceProcess(data).start();
    RestAssured.port = URI.create(sluice.baseUrl()).getPort();
  }

  @AfterAll
  static void stop() {
    RestAssured.reset();
    sluice.close();
  }

  @Test
  void whatCurlLeavesUnescapedInAUrlMeansWhatItSays() throws IOException {
    Api.load("typed", "id,s\n");
    String query = "table=typed&wait=60&maxErrors=2%&delimiter=;&set.s=Köln;{\"x\"}";

    try (var http = new RawHttp("POST /v1/jobs?" + query, "Content-Length: 5")) {
      assertThat(http.send("id\n1\n").status()).isEqualTo(200);
    }
    assertThat(Api.rows("typed")).containsExactly(List.of("1", "Köln;{\"x\"}"));
  }

  @Test
  void swaggerUiIsIncluded() {
    request().get("/q/swagger-ui/").then().statusCode(200).body(containsString("/q/openapi"));
  }
}
