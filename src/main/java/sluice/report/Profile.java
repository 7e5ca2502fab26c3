package sluice.report;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import sluice.target.Column;
import sluice.target.Rows;

/** Some columns of a table, over so many rows. */
public record Profile(long rows, List<ColumnProfile> columns) {

  /**
   * Reads the rows once, and those columns again that had too many different values to count.
   * Grouping in SQL would cost a scan, and often a sort, for each column.
   *
   * @param query gives some columns' rows, within a time
   */
  static Profile of(
      List<Column> columns, BiFunction<List<Column>, Duration, Rows> query, Duration limit) {
    long start = System.nanoTime();
    List<Tally> tallies = columns.stream().map(Tally::new).toList();
    long rows = read(query.apply(columns, limit), tallies, Tally::add);
    List<Tally> open = tallies.stream().filter(Tally::settle).toList();
    if (!open.isEmpty()) {
      Duration left =
          Comparators.max(Duration.ofMillis(1), limit.minusNanos(System.nanoTime() - start));
      read(query.apply(open.stream().map(Tally::column).toList(), left), open, Tally::addAgain);
    }
    return new Profile(rows, tallies.stream().map(Tally::profile).toList());
  }

  private static long read(
      Rows rows, List<Tally> tallies, BiConsumer<Tally, @Nullable String> step) {
    long count = 0;
    try (rows) {
      for (var row = rows.next(); row != null; row = rows.next()) {
        count++;
        for (int i = 0; i < row.length; i++) {
          step.accept(tallies.get(i), row[i]);
        }
      }
    }
    return count;
  }
}
