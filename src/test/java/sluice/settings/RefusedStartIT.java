package sluice.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sluice.SluiceProcess;
import sluice.embedded.TestPostgres;

class RefusedStartIT {
  private static final String SECRET = "0123456789abcdef-hush";

  @TempDir Path data;

  @Test
  void unknownNamesFromEverySourceAreListedBeforeTheEmbeddedServerStarts() throws Exception {
    Path file = data.resolve("sluice.properties");
    Files.writeString(file, "sluice.feeds.prices.urll=" + SECRET);

    assertRefused(
        new SluiceProcess(data)
            .environment("SLUICE_CONFIG_FILE", file.toString())
            .environment("SLUICE_KEYS_NIGHTLY_LOAD_SECRET", SECRET)
            .environment("QUARKUS_DATASOURCE_URL", SECRET)
            .setting("quarkus.config.locations", file.toString())
            .setting("quarkus.oidc.auth-server-uri", SECRET),
        "quarkus.config.locations",
        "sluice.feeds.prices.urll",
        "SLUICE_KEYS_NIGHTLY_LOAD_SECRET",
        "QUARKUS_DATASOURCE_URL",
        "quarkus.oidc.auth-server-uri");
  }

  @Test
  void aStateUrlThatTheDriverCannotReadIsNotRepeated() {
    String url = "jdbc:postgresql://ann:" + SECRET + "@127.0.0.1/a/b?password=" + SECRET;

    assertRefused(
        withExternalDatabases().setting("quarkus.datasource.jdbc.url", url),
        "quarkus.datasource.jdbc.url");
  }

  @Test
  void listeningBeyondLoopbackNeedsAKey() {
    assertRefused(
        withExternalDatabases().setting("quarkus.http.host", "0.0.0.0"),
        "SLUICE_KEYS_ADMIN_SECRET");
  }

  @Test
  void oidcNeedsAnAudience() throws Exception {
    int closed;
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closed = socket.getLocalPort();
    }

    assertRefused(
        withExternalDatabases()
            .setting("quarkus.oidc.auth-server-url", "http://127.0.0.1:" + closed),
        "quarkus.oidc.token.audience");
  }

  private SluiceProcess withExternalDatabases() {
    TestPostgres state = TestPostgres.freshDatabase();
    return new SluiceProcess(data)
        .environment("QUARKUS_DATASOURCE_JDBC_URL", state.url())
        .environment("QUARKUS_DATASOURCE_USERNAME", state.username())
        .environment("QUARKUS_DATASOURCE_PASSWORD", state.password())
        .environment("SLUICE_CONNECTIONS_DEFAULT_URL", state.url());
  }

  private void assertRefused(SluiceProcess process, String... named) {
    try (SluiceProcess sluice = process.launch()) {
      assertThat(sluice.awaitExit()).isEqualTo(1);
      assertThat(sluice.log()).doesNotContain(SECRET);
      assertThat(sluice.log().split("Sluice did not start.")[1])
          .contains(named)
          .doesNotContain("\tat ");
    }
    assertThat(data.resolve("embedded")).doesNotExist();
  }
}
