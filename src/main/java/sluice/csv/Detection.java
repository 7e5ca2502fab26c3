package sluice.csv;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What was found out about a file, from which {@link Head} makes its layout.
 *
 * @param packing {@code gzip} or {@code zip}, if it is packed
 * @param announced whether its first line is {@code sep=}
 * @param hasHeader also where the sample ended before the first row, and the dialect names no line
 */
record Detection(
    DialectOptions options,
    @Nullable String packing,
    Encoding encoding,
    Dialect dialect,
    boolean announced,
    boolean hasHeader,
    Set<Oddity> oddities,
    Set<Guess> guesses) {

  private static final int HEAD_BYTES = 256 * 1024;

  static Detection ofHead(Source source, Hints hints) {
    DialectOptions options = hints.options();
    Sample sample = new Sample(source, HEAD_BYTES);
    Formats.check(sample.bytes(), options);
    Encoding encoding = Encoding.of(sample, options.encoding());
    Trials trials = new Trials(sample, encoding.charset(), hints);
    Trial trial = choose(trials);
    Outline outline = trial.outline();
    boolean announced = trials.announced() != null;
    Integer headerRowCount = hints.headerRowCount();
    boolean hasHeader =
        headerRowCount == null
            ? outline.hasHeader() || trial.grid().size() == 0
            : headerRowCount > 0;

    List<Integer> headerRows = options.headerRows();
    Set<Integer> commentRows = new TreeSet<>(trial.dialect().commentRows());
    if (options.commentRows() == null) {
      commentRows.addAll(lines(outline.comments()));
    }
    if (announced && !outline.hasHeader()) {
      commentRows.add(1);
    }
    Dialect dialect =
        trial
            .dialect()
            .withRows(
                headerRows == null ? lines(outline.header()) : headerRows,
                List.copyOf(commentRows));
    Set<Guess> guesses = guesses(trial, options, announced);
    if (encoding.guessed() && !sample.whole()) {
      guesses.add(Guess.ENCODING);
    }
    return new Detection(
        options,
        sample.packing(),
        encoding,
        dialect,
        announced,
        hasHeader,
        Oddity.of(trial, hints),
        guesses);
  }

  /** With each guess settled: one pass finds those in doubt, and only they cost further ones. */
  Detection ofWholeFile(Source source, Layout layout) {
    Doubts doubts = new Doubts(dialect, guesses);
    try (RecordCursor cursor = new RecordCursor(source, dialect, layout.lengths(), 0, doubts)) {
      cursor.skipTo(layout.bodyLine());
      boolean more = !guesses.isEmpty();
      while (more) {
        more = cursor.next() && doubts.raised().size() < guesses.size();
      }
    }
    Set<Guess> doubted = doubts.raised();
    Encoding settled =
        doubted.contains(Guess.ENCODING) ? EncodingDetector.detect(source) : encoding;
    Dialect found = dialect.withEncoding(settled.charset().name());
    if (doubted.contains(Guess.DELIMITER)) {
      List<Dialect> candidates = new ArrayList<>();
      for (String delimiter : Delimiters.USUAL) {
        if (found.isFree(delimiter)) {
          candidates.add(found.withDelimiter(delimiter, false));
        }
      }
      found =
          candidates.stream()
              .min(Comparator.comparingInt(each -> Tally.of(source, each, layout).bad))
              .orElseThrow();
    }
    if (doubted.contains(Guess.QUOTE) || doubted.contains(Guess.ESCAPE)) {
      found = new Quoting(guesses, each -> Tally.of(source, each, layout)).choose(found);
    }
    return new Detection(
        options, packing, settled, found, announced, hasHeader, oddities, Set.of());
  }

  private static Trial choose(Trials trials) {
    DialectOptions options = trials.hints().options();
    String given = options.delimiter() == null ? trials.announced() : options.delimiter();
    if (given != null && trials.named().isFree(given)) {
      return trials.of(given);
    }
    Layout original = options.original();
    return original == null ? new Delimiters(trials).choose() : Resaved.choose(trials, original);
  }

  private static Set<Guess> guesses(Trial trial, DialectOptions options, boolean announced) {
    Set<Guess> guesses = EnumSet.noneOf(Guess.class);
    if (options.original() != null || trial.grid().whole()) {
      return guesses;
    }
    Dialect dialect = trial.dialect();
    Tally tally = Tally.of(trial.grid());
    if (options.delimiter() == null && !announced && trial.grid().width() == 1) {
      guesses.add(Guess.DELIMITER);
    }
    if (options.quoteChar() == null && dialect.quoteChar() != null && tally.quotedRows == 0) {
      guesses.add(Guess.QUOTE);
    }
    if (options.escapeChar() == null
        && dialect.escapeChar() == null
        && dialect.isFree("\\")
        && tally.doubled == 0) {
      guesses.add(Guess.ESCAPE);
    }
    return guesses;
  }

  private static List<Integer> lines(List<Row> rows) {
    return rows.stream().map(row -> (int) row.line()).toList();
  }
}
