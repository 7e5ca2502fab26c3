package sluice.api;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sluice.SluiceProcess;

class KeyVariablesIT {
  private static final String SECRET = "0123456789abcdef-secret";

  @TempDir Path data;

  private SluiceProcess withKey(String name) {
    return new SluiceProcess(data)
        .environment("SLUICE_KEYS_" + name + "_SECRET", SECRET)
        .environment("SLUICE_KEYS_" + name + "_ROLE", "read");
  }

  @Test
  void aKeyInVariablesClosesTheApi() {
    try (SluiceProcess sluice = withKey("NIGHTLY").start()) {
      String jobs = sluice.baseUrl() + "/v1/jobs";
      given().get(jobs).then().statusCode(401);
      given().header("Authorization", "Bearer " + SECRET).get(jobs).then().statusCode(200);
    }
  }

  @Test
  void aKeyThatWouldBeIgnoredStopsTheStart() {
    try (SluiceProcess sluice = withKey("NIGHTLY_LOAD").launch()) {
      assertThat(sluice.awaitExit()).isNotZero();
      assertThat(sluice.log()).contains("SLUICE_KEYS_NIGHTLY_LOAD_").doesNotContain(SECRET);
    }
  }
}
