package sluice.csv;

import java.util.List;

/**
 * Which of a grid's rows are the header, and where the records start. Rows above the header, and
 * between it and the records, are skipped.
 *
 * @param start the index of the header's first row
 * @param end the index below its last row; the same as the start if there is no header
 * @param body the index of the first record
 */
record Outline(Grid grid, int start, int end, int body) {
  private static final int MAX_HEADER_ROWS = 4;

  static Outline of(Grid grid, Hints hints) {
    if (grid.size() == 0) {
      return new Outline(grid, 0, 0, 0);
    }
    Integer count = hints.headerRowCount();
    if (count != null && count > 0) {
      int end = Math.min(count, grid.size());
      return new Outline(grid, 0, end, end);
    }
    Preamble preamble = new Preamble(grid);
    if (count != null) {
      int top = hints.options().original() == null ? preamble.top() : 0;
      return new Outline(grid, top, top, top);
    }
    Outline found = byShape(grid, preamble, Boolean.TRUE.equals(hints.options().header()));
    return found.orByName(preamble.top() + Preamble.MAX_ROWS, hints);
  }

  private static Outline byShape(Grid grid, Preamble preamble, boolean hasHeader) {
    if (grid.row(0).hasCornerAdded()) {
      return new Outline(grid, 0, 1, 1);
    }
    int main = preamble.tableStart();
    if (!hasHeader && (grid.contrast(main).isRecord() || grid.likeness(main).isRecord())) {
      return new Outline(grid, main, main, main);
    }
    int start = main;
    int last = main;
    while (start > preamble.top()
        && main - start < MAX_HEADER_ROWS - 1
        && HeaderRows.hasGroupsAbove(grid, start)) {
      start--;
    }
    while (last - start < MAX_HEADER_ROWS - 1 && HeaderRows.hasNamesBelow(grid, last)) {
      last++;
    }
    int end = last + (HeaderRows.hasUnitsBelow(grid, last) ? 2 : 1);
    return new Outline(grid, start, end, end + (HeaderRows.hasRuleBelow(grid, end - 1) ? 1 : 0));
  }

  /** A row that has the expected names is the header, whatever the rows around it look like. */
  private Outline orByName(int limit, Hints hints) {
    Outline best = this;
    int most = hints.known(names());
    boolean settled = 2 * most > grid.width();
    for (int i = 0; i < Math.min(settled ? end : limit, grid.size()); i++) {
      Row row = grid.row(i);
      int known = hints.known(row.cells());
      // One cell that happens to equal a name must not cost the records above it.
      boolean enough = known > 1 || (i >= start && i < Math.max(end, start + 1));
      if (known > most && 2 * known >= row.filled() && enough) {
        most = known;
        boolean aside = HeaderRows.hasUnitsBelow(grid, i) || HeaderRows.hasRuleBelow(grid, i);
        best = new Outline(grid, i, i + 1, i + (aside ? 2 : 1));
      }
    }
    return best;
  }

  boolean hasHeader() {
    return end > start;
  }

  List<Row> header() {
    return grid.rows().subList(start, end);
  }

  List<String> names() {
    return HeaderNames.join(header().stream().map(Row::cells).toList(), " ");
  }

  List<Row> records() {
    return grid.from(body);
  }

  /** The skipped rows that {@code headerRows} does not account for. */
  List<Row> comments() {
    return grid.rows().subList(hasHeader() ? end : 0, body);
  }

  /** Whether the header differs from its columns as names do from values. */
  boolean hasEvidentHeader() {
    return hasHeader() && grid.contrast(end - 1).isHeader();
  }

  /** The share of the table's rows that have its width. A skipped row counts a little against. */
  double regularity() {
    List<Row> table = grid.from(start);
    long regular = table.stream().filter(row -> grid.fits(row) && !row.broken()).count();
    return table.isEmpty() ? 0 : regular / (table.size() + 0.1 * Math.min(start, 5));
  }
}
