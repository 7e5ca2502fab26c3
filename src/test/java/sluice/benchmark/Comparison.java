package sluice.benchmark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Two ways to the same table, run in turn. The speed is the median of each round's ratio. */
record Comparison(String work, Contender sluice, Contender peer) {
  static final String HEADER =
      """
      | Work | Peer | Speed | Sluice, s | Peer, s | CPU, s | Peer's CPU, s |
      |---|---|---|---|---|---|---|""";

  /** Its statements prepare the table, untimed; its run answers the seconds that count. */
  record Contender(String name, List<String> setup, DoubleSupplier run) {}

  private record Timing(double seconds, double cpu, String checksum) {}

  private record Round(Timing sluice, Timing peer) {}

  /** Returns a row of the table. A first run of Sluice warms its compiler, and is not counted. */
  String run(Rig rig, int rounds) {
    time(rig, sluice);
    List<Round> all = new ArrayList<>();
    for (int i = 0; i < rounds; i++) {
      Round round = new Round(time(rig, sluice), time(rig, peer));
      if (!round.sluice().checksum().equals(round.peer().checksum())) {
        throw new IllegalStateException(work + ": the tables differ: " + round);
      }
      all.add(round);
    }
    return String.format(
        Locale.ROOT,
        "| %s | %s | %.2f | %.2f | %.2f | %.1f | %.1f |",
        work,
        peer.name(),
        median(all, round -> round.peer().seconds() / round.sluice().seconds()),
        median(all, round -> round.sluice().seconds()),
        median(all, round -> round.peer().seconds()),
        median(all, round -> round.sluice().cpu()),
        median(all, round -> round.peer().cpu()));
  }

  private static Timing time(Rig rig, Contender contender) {
    rig.psql("drop table if exists t, parent");
    contender.setup().forEach(rig::psql);
    rig.settle();
    double cpu = machineCpuSeconds();
    double seconds = contender.run().getAsDouble();
    return new Timing(seconds, machineCpuSeconds() - cpu, rig.checksum());
  }

  /** Of all processes, so the database's work and the upload's count too. */
  private static double machineCpuSeconds() {
    try {
      String[] ticks = Files.readAllLines(Path.of("/proc/stat")).get(0).split(" +");
      return Stream.of(1, 2, 3, 6, 7).mapToLong(i -> Long.parseLong(ticks[i])).sum() / 100.0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static double median(List<Round> rounds, ToDoubleFunction<Round> figure) {
    return median(rounds.stream().mapToDouble(figure).toArray());
  }

  static double median(double[] values) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
  }
}
