package sluice.embedded;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Finds the main process of a data folder's server, for tests that kill it. */
final class Postmaster {
  static final Duration PATIENCE = Duration.ofMinutes(2);

  private Postmaster() {}

  static ProcessHandle of(Path dataDir) throws IOException {
    String pid = Files.readAllLines(dataDir.resolve("embedded/cluster/postmaster.pid")).get(0);
    return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
  }
}
