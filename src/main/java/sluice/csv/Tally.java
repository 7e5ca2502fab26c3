package sluice.csv;

import java.util.function.Predicate;

/** How well one way of quoting reads some rows. */
final class Tally {
  int rows;

  /** The rows that are broken or have the wrong width. */
  int bad;

  int broken;
  int quotedRows;
  int spanning;
  int doubled;
  int escaped;

  private Tally() {}

  static Tally of(Grid grid) {
    Tally tally = new Tally();
    grid.rows().forEach(row -> tally.add(row, grid::fits));
    return tally;
  }

  /** Of all the file's records. Only those that some dialect would read differently are split. */
  static Tally of(Source source, Dialect dialect, Layout layout) {
    int width = layout.header().size();
    Tally tally = new Tally();
    try (RecordCursor cursor = new RecordCursor(source, dialect, layout.lengths())) {
      cursor.skipTo(layout.bodyLine());
      while (cursor.next()) {
        if (width == 1 || cursor.holdsAny("\"'\\")) {
          tally.add(Row.at(cursor, dialect), row -> layout.allows(row.width()));
        } else {
          tally.rows++;
        }
      }
    }
    return tally;
  }

  private void add(Row row, Predicate<Row> fits) {
    rows++;
    bad += row.broken() || !fits.test(row) ? 1 : 0;
    broken += row.broken() ? 1 : 0;
    quotedRows += row.quotedCells() > 0 ? 1 : 0;
    spanning += row.spansLines() ? 1 : 0;
    doubled += row.doubledQuotes();
    escaped += row.escapedQuotes();
  }
}
