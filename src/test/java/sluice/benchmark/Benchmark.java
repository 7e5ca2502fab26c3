package sluice.benchmark;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Times the packaged build beside its peers. It runs only when named: see docs/performance.md. */
class Benchmark {
  private static final long ROWS = Long.getLong("rows", 2_000_000);
  private static final int ROUNDS = Integer.getInteger("rounds", 5);
  private static final Pattern ONLY = Pattern.compile(System.getProperty("only", ""));

  @Test
  void compare() throws IOException {
    Path data = Files.createTempDirectory(Files.createDirectories(DataFile.FOLDER), "data-");
    try (Rig rig = new Rig(data)) {
      if (ONLY.matcher("Latencies").find()) {
        new Latencies(rig, ROWS).print();
      }
      System.out.println(Comparison.HEADER);
      for (Comparison comparison : new Comparisons(rig, ROWS).all()) {
        if (ONLY.matcher(comparison.work()).find()) {
          System.out.println(comparison.run(rig, ROUNDS));
        }
      }
      System.out.println("Sluice's peak resident memory: " + peakMemory(rig));
    } finally {
      MoreFiles.deleteRecursively(data, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private static String peakMemory(Rig rig) throws IOException {
    return Files.readAllLines(Path.of("/proc/" + rig.sluice().pid() + "/status")).stream()
        .filter(line -> line.startsWith("VmHWM:"))
        .map(line -> line.substring("VmHWM:".length()).strip())
        .findFirst()
        .orElseThrow();
  }
}
