package sluice.csv;

import java.nio.charset.Charset;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a sample with a given delimiter, and the quoting and spacing that suit it. */
final class Trials {
  /** Excel's line, which a spreadsheet that saved it again has quoted or padded. */
  private static final Pattern SEP_LINE =
      Pattern.compile(
          "\uFEFF*\"?sep=(\\\\t|[^\r\n\"])\"?[,;\t ]*(?:[\r\n]|$)", Pattern.CASE_INSENSITIVE);

  private final Sample sample;
  private final Hints hints;
  private final Dialect named;
  private final String text;
  private final @Nullable String announced;
  private final long firstLine;
  private final Map<Dialect, Grid> grids = new HashMap<>();

  Trials(Sample sample, Charset charset, Hints hints) {
    this.sample = sample;
    this.hints = hints;
    named = hints.options().dialect(charset);
    text = new String(sample.bytes(), charset);
    Matcher sep = SEP_LINE.matcher(text);
    announced = sep.lookingAt() ? sep.group(1).replace("\\t", "\t") : null;
    List<Integer> headerRows = hints.options().headerRows();
    if (headerRows != null && !headerRows.isEmpty()) {
      firstLine = headerRows.get(0);
    } else {
      firstLine = announced == null ? 1 : 2;
    }
  }

  Hints hints() {
    return hints;
  }

  /** The caller's options, and RFC 4180 for the rest. */
  Dialect named() {
    return named;
  }

  /** The delimiter that a first line {@code sep=} gives. */
  @Nullable String announced() {
    return announced;
  }

  /** Whether the sample has this character, and the caller gave it no other role. */
  boolean isCandidate(String delimiter) {
    return text.contains(delimiter) && named.isFree(delimiter);
  }

  Trial of(String delimiter) {
    Boolean skip = hints.options().skipInitialSpace();
    if (skip != null) {
      return of(delimiter, skip);
    }
    Trial plain = of(delimiter, false);
    if (delimiter.equals(" ")) {
      Trial aligned = of(delimiter, true);
      boolean gaps =
          plain.outline().names().stream().anyMatch(String::isEmpty)
              && !plain.grid().row(0).hasCornerAdded();
      double gain = aligned.outline().regularity() - plain.outline().regularity();
      return gain > 0 || (gain == 0 && gaps) ? aligned : plain;
    }
    if (delimiter.equals("\t") || plain.grid().rows().stream().noneMatch(Row::partlySpaced)) {
      return plain;
    }
    Trial skipping = of(delimiter, true);
    return isSpaced(plain, skipping) ? skipping : plain;
  }

  /** Where the header has no spaces after its delimiters, those in the records are data. */
  private static boolean isSpaced(Trial plain, Trial skipping) {
    List<Row> table = skipping.grid().from(skipping.outline().start());
    Set<Long> lines = table.stream().map(Row::line).collect(Collectors.toSet());
    List<Row> rows =
        plain.grid().rows().stream().filter(row -> lines.contains(row.line())).toList();
    // The pieces of a quoted cell that was not seen as one need not start with a space.
    boolean quoted = Tally.of(skipping.grid()).quotedRows > 0;
    Predicate<Row> spaced = quoted ? Row::partlySpaced : Row::spaced;
    long unspaced = rows.stream().filter(spaced.negate()).filter(Row::unspaced).count();
    return !rows.isEmpty()
        && spaced.test(rows.get(0))
        && (rows.get(0).spaced() || rows.get(0).quotedCells() < table.get(0).quotedCells())
        && rows.stream().filter(spaced).count() > 4 * unspaced;
  }

  /** With this very dialect. */
  Trial of(Dialect dialect) {
    return new Trial(dialect, Outline.of(grid(dialect), hints));
  }

  private Trial of(String delimiter, boolean skipInitialSpace) {
    Set<Guess> open = EnumSet.noneOf(Guess.class);
    if (hints.options().quoteChar() == null && (text.contains("'") || text.contains("\""))) {
      open.add(Guess.QUOTE);
    }
    if (hints.options().escapeChar() == null && text.contains("\\") && named.isFree("\\")) {
      open.add(Guess.ESCAPE);
    }
    Quoting quoting = new Quoting(open, dialect -> Tally.of(grid(dialect)));
    return of(quoting.choose(named.withDelimiter(delimiter, skipInitialSpace)));
  }

  private Grid grid(Dialect dialect) {
    return grids.computeIfAbsent(dialect, this::read);
  }

  private Grid read(Dialect dialect) {
    Grid grid = sample.grid(dialect, firstLine);
    return hints.headerRowCount() == null ? RowNames.completed(grid, dialect) : grid;
  }
}
