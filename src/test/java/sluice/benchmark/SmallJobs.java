package sluice.benchmark;

import static sluice.benchmark.Benchmark.ROUNDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import sluice.benchmark.Client.Answer;

/** Jobs of 100 rows and status polls: alone, many at once, and during a large load. */
final class SmallJobs {
  private static final DataFile SMALL = DataFile.of(Shape.TYPED, 100);
  private static final int CLIENTS = 16;
  private static final int JOBS_EACH = 15;
  private static final Duration PAUSE = Duration.ofMillis(10);

  private final Rig rig;
  private final Report report;
  private final AtomicInteger tables = new AtomicInteger();

  SmallJobs(Rig rig, Report report) {
    this.rig = rig;
    this.report = report;
  }

  void print() {
    report.table("Small jobs", "Work | Result | Goal");
    report.row("100 rows into a new table", () -> median(Samples.take(101, () -> job(newName()))));
    report.row("100 rows into an existing table", this::oneByOne);
    report.row("16 clients, 16 tables", () -> throughput(CLIENTS));
    report.row("16 clients, one table", () -> throughput(1));
    report.row("Status polls during a large load", this::polls);
    report.row("100 rows during a large load", this::besideLargeLoad);
  }

  private String oneByOne() {
    String table = newTable();
    return median(verified(table, Samples.take(101, () -> job(table))));
  }

  private String besideLargeLoad() {
    String table = newTable();
    return median(verified(table, duringLargeLoads(large -> job(table))));
  }

  private String polls() {
    Samples millis = duringLargeLoads(large -> rig.client().get(large).millis());
    return describe(millis) + Report.goal("99th percentile 50 ms", millis.percentile(99) <= 50);
  }

  private static String median(Samples millis) {
    return describe(millis) + Report.goal("Median 100 ms", millis.median() <= 100);
  }

  private static String describe(Samples millis) {
    return Report.format(
        "Median %.1f ms, 99th percentile %.0f ms, of %d | ",
        millis.median(), millis.percentile(99), millis.values().size());
  }

  private String throughput(int tableCount) {
    List<String> names = IntStream.range(0, tableCount).mapToObj(i -> newTable()).toList();
    double rate = Samples.take(ROUNDS, () -> jobsPerSecond(names)).median();
    names.forEach(table -> verify(table, ROUNDS * JOBS_EACH * CLIENTS / tableCount));
    return Report.format("%.0f jobs a second | %s", rate, Report.goal("50", rate >= 50));
  }

  private double jobsPerSecond(List<String> names) {
    long start = System.nanoTime();
    CompletableFuture<?>[] clients = new CompletableFuture<?>[CLIENTS];
    for (int i = 0; i < CLIENTS; i++) {
      String table = names.get(i % names.size());
      clients[i] =
          CompletableFuture.runAsync(
              () -> Samples.take(JOBS_EACH, () -> job(table)), work -> new Thread(work).start());
    }
    CompletableFuture.allOf(clients).join();
    return CLIENTS * JOBS_EACH / ((System.nanoTime() - start) / 1e9);
  }

  /** Repeats a request, which is given the large job's path, for as long as that job lasts. */
  private Samples duringLargeLoads(ToDoubleFunction<String> request) {
    rig.warmUp();
    Client client = rig.client();
    String file = client.store(DataFile.of(Shape.TYPED, Benchmark.ROWS).path());
    List<Double> millis = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      rig.postgres.clear();
      String large = "/v1/jobs/" + client.post("/v1/jobs?force=true&table=t&fileId=" + file).id();
      CompletableFuture<Answer> end =
          CompletableFuture.supplyAsync(() -> client.get(large + "?wait=3600").loaded());
      do {
        millis.add(request.applyAsDouble(large));
        LockSupport.parkNanos(PAUSE.toNanos());
      } while (!end.isDone());
      end.join();
    }
    client.delete("/v1/files/" + file);
    return new Samples(millis);
  }

  /** The milliseconds from POST to the answer that says that it has loaded. */
  private double job(String table) {
    Answer job = rig.client().post(Rig.job(table, ""), SMALL.path()).loaded();
    Report.verify("A job's count", job.json().at("/rows/loaded").asLong(), SMALL.rows());
    return job.millis();
  }

  private Samples verified(String table, Samples jobs) {
    verify(table, jobs.values().size());
    return jobs;
  }

  private void verify(String table, int jobs) {
    Report.verify("The count of rows", rig.postgres.count(table), jobs * SMALL.rows());
  }

  private String newName() {
    return "small_" + tables.incrementAndGet();
  }

  private String newTable() {
    String table = newName();
    rig.postgres.sql(Shape.TYPED.create(table));
    return table;
  }
}
