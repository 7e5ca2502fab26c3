package sluice.benchmark;

import static sluice.benchmark.Benchmark.ROWS;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import sluice.benchmark.Client.Answer;
import sluice.benchmark.Client.Body;
import sluice.benchmark.Contender.Run;

/** The typed file and its records ten times over, each into a new table, in a fresh process. */
record Growth(Rig rig, Report report) {
  private static final int FACTOR = 10;
  private static final DataFile ONCE = DataFile.of(Shape.TYPED, ROWS);

  private record Result(double nanosPerRow, double megabytes, int heap, BigInteger checksum) {}

  void print() {
    report.table(
        "Size",
        "Work | Time for a row | Goal | A row, ns | At 1x | Memory, MB | At 1x"
            + " | Heap after a collection, MB | At 1x");
    report.row("Ten times the rows", this::compare);
  }

  private String compare() {
    rig.restart();
    rig.warmUp();
    Result once = load(ONCE, Benchmark.ROUNDS);
    Result large = load(ONCE.times(FACTOR), 1);
    rig.postgres.clear();
    Report.verify(
        "The checksum", large.checksum(), once.checksum().multiply(BigInteger.valueOf(FACTOR)));
    double ratio = large.nanosPerRow() / once.nanosPerRow();
    return Report.format(
        "%.2f | %s | %.0f | %.0f | %.0f | %.0f | %d | %d",
        ratio,
        Report.goal("At most 1.15", ratio <= 1.15),
        large.nanosPerRow(),
        once.nanosPerRow(),
        large.megabytes(),
        once.megabytes(),
        large.heap(),
        once.heap());
  }

  private Result load(DataFile data, int rounds) {
    Contender job =
        new Contender("Sluice", data, List::of, f -> rig.load(f, Body.RAW, "", Answer::jobSeconds));
    int earlier = rig.heaps().size();
    List<Run> runs = Stream.generate(() -> job.run(rig.postgres)).limit(rounds).toList();
    long rows = data.rows() * data.copies();
    Report.verify("The count of rows", rig.postgres.count("t"), rows);
    return new Result(
        Samples.median(runs, Run::seconds) * 1e9 / rows,
        Samples.median(runs, Run::megabytes),
        rig.heaps().stream().skip(earlier).reduce(0, Math::max),
        new BigInteger(rig.postgres.checksum()));
  }
}
