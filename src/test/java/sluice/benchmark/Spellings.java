package sluice.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static sluice.benchmark.Benchmark.ROUNDS;

import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import sluice.benchmark.Client.Answer;
import sluice.benchmark.Client.Body;

/** Each way to spell or send a file, beside the plain file of the same values, into a new table. */
record Spellings(Rig rig, Report report) {
  private static final double GOAL = 0.5;

  private record Way(String name, Shape shape, Spelling spelling, Body body, String options) {
    Way(String name, Shape shape, Spelling spelling) {
      this(name, shape, spelling, Body.MULTIPART, "");
    }

    Way(String name, Shape shape, Spelling spelling, Map<String, String> properties) {
      this(
          name,
          shape,
          spelling,
          Body.MULTIPART,
          "&schema=" + URLEncoder.encode(shape.schema(properties), UTF_8));
    }
  }

  private static final List<Way> WAYS =
      List.of(
          new Way("Raw body, upload included", Shape.TYPED, Spelling.PLAIN, Body.RAW, ""),
          new Way("gzip", Shape.TYPED, Spelling.GZIP),
          new Way("Windows-1252", Shape.TEXT, Spelling.WINDOWS_1252),
          new Way("UTF-16", Shape.TEXT, Spelling.UTF_16),
          new Way("Day-first dates, decimal commas", Shape.TYPED, Spelling.DAY_FIRST),
          new Way("Month names", Shape.TYPED, Spelling.MONTH_NAMES),
          new Way("Ten long dates in a row", Shape.DATES, Spelling.LONG_DATES),
          new Way("The same in German, with weekdays", Shape.DATES, Spelling.GERMAN_WEEKDAYS),
          new Way(
              "Date patterns",
              Shape.TYPED,
              Spelling.COMPACT_DATES,
              Map.of(
                  "date", "\"format\":\"%d%m%Y\"", "datetime", "\"format\":\"%d%m%Y %H:%M:%S\"")),
          new Way("A `pattern` on codes", Shape.NARROW, Spelling.PLAIN, regex("[a-z][0-9]{1,5}")),
          new Way("A `pattern` on all text", Shape.TEXT, Spelling.PLAIN, regex("[^<>@]+")),
          new Way("All fields quoted", Shape.TYPED, Spelling.QUOTED),
          new Way("`commit=chunk`", Shape.TYPED, Spelling.PLAIN, Body.MULTIPART, "&commit=chunk"));

  void print() {
    report.table("Spellings, large", Comparison.COLUMNS);
    for (Way way : WAYS) {
      ToDoubleFunction<Answer> time = way.body() == Body.RAW ? Answer::seconds : Answer::jobSeconds;
      row(way, Benchmark.ROWS / 4, ROUNDS, time);
    }
    report.table("Spellings, small, upload included", Comparison.COLUMNS);
    for (Way way : WAYS) {
      row(way, 1000, 2 * ROUNDS + 1, Answer::seconds);
    }
  }

  private void row(Way way, long rows, int rounds, ToDoubleFunction<Answer> time) {
    DataFile plain = DataFile.of(way.shape(), rows);
    Contender spelt =
        new Contender(
            "Sluice",
            plain.with(way.spelling()),
            List::of,
            file -> rig.load(file, way.body(), way.options(), time));
    Contender peer =
        new Contender(
            "Sluice, plain file",
            plain,
            List::of,
            file -> rig.load(file, Body.MULTIPART, "", time));
    report.row(
        way.name(),
        () -> {
          rig.warmUp();
          return new Comparison(rig.postgres, spelt, peer).run(GOAL, rounds, rounds);
        });
  }

  private static Map<String, String> regex(String pattern) {
    return Map.of("string", "\"constraints\":{\"pattern\":\"" + pattern + "\"}");
  }
}
