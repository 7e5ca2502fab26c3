package sluice.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Requests that have no peer, each timed by curl. */
record Latencies(Rig rig, long rows) {
  private static final int BAD_ROWS = 5_000_000;

  void print() throws IOException {
    System.out.println("| Request | First, ms | Median, ms |\n|---|---|---|");
    for (Shape shape : new Shape[] {Shape.TYPED, Shape.WIDE}) {
      String id =
          rig.request("/v1/files", "-XPOST", "-T" + DataFile.of(shape, rows).path())
              .body()
              .get("id")
              .asText();
      time(
          "Preview, " + shape.name().toLowerCase(Locale.ROOT),
          11,
          () -> rig.request("/v1/files/" + id + "/preview"));
    }
    Path small = DataFile.of(Shape.TYPED, 100).path();
    time("A 100-row job", 101, () -> load(small, "small"));
    for (int count : new int[] {200_000, 2_000_000}) {
      Path quotes = write("quotes.csv", count, i -> i + (i % 2 == 0 ? ",\"stray" : ",plain"));
      time(count + " rows, half with a stray quote", 3, () -> load(quotes, "quotes"));
    }
    errors();
  }

  private void errors() throws IOException {
    rig.psql("create table bad (a int, b int)");
    Path bad = write("bad.csv", BAD_ROWS, i -> i + ",x");
    time(BAD_ROWS + " bad rows", 1, () -> load(bad, "bad"));
    String job = "/v1/jobs/" + rig.request("/v1/jobs?limit=1").body().at("/items/0/id").asText();
    JsonNode chunks = rig.request(job + "/chunks?limit=10000").body().get("items");
    time("The first page of their errors", 11, () -> rig.request(job + "/errors"));
    time(
        "A page in their last chunk",
        11,
        () -> rig.request(job + "/errors?chunk=" + (chunks.size() - 1)));
  }

  private Rig.Answer load(Path file, String table) {
    Rig.Answer answer =
        rig.request(
            "/v1/jobs?wait=600&force=true&maxErrors=100%25&table=" + table, "-Ffile=@" + file);
    if (answer.body().at("/rows/loaded").asLong() == 0) {
      throw new IllegalStateException("Nothing was loaded: " + answer.body());
    }
    return answer;
  }

  private static Path write(String name, int count, IntFunction<String> line) throws IOException {
    Path path = DataFile.FOLDER.resolve(name);
    try (Writer out = Files.newBufferedWriter(path)) {
      out.write("a,b\n0,0\n");
      for (int i = 1; i <= count; i++) {
        out.write(line.apply(i) + "\n");
      }
    }
    return path;
  }

  private static void time(String name, int times, Supplier<Rig.Answer> request) {
    double[] millis =
        IntStream.range(0, times).mapToDouble(i -> request.get().seconds() * 1000).toArray();
    System.out.printf(
        Locale.ROOT, "| %s | %.0f | %.0f |%n", name, millis[0], Comparison.median(millis));
  }
}
