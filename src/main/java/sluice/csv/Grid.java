package sluice.csv;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The sampled rows in one dialect, and the width of the table among them. */
final class Grid {
  private static final int ROWS_COMPARED = 30;

  private final List<Row> rows;
  private final boolean whole;
  private final int width;
  private final int fullest;
  private final boolean endsBlank;

  Grid(List<Row> rows, boolean whole) {
    this.whole = whole;
    this.rows = rows;
    List<Row> plain = rows.stream().dropWhile(Row::startsWithHash).toList();
    List<Row> counted = plain.isEmpty() ? rows : plain;
    width = tableWidth(counted);
    List<Row> table = counted.stream().filter(row -> row.width() == width).toList();
    fullest = table.stream().mapToInt(Row::filled).max().orElse(0);
    endsBlank = table.stream().noneMatch(row -> row.has(width - 1));
  }

  /**
   * A width counts by how often it recurs, and a large one for more: a bank's ten lines of keys and
   * values can stand above a statement of three. Of equals, the first wins.
   */
  private static int tableWidth(List<Row> rows) {
    Map<Integer, Long> weights = new LinkedHashMap<>();
    for (Row row : rows) {
      long width = row.width();
      if (width > 1) {
        weights.merge(row.width(), 0L, (sum, first) -> sum + width * width);
      }
    }
    return weights.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(1);
  }

  List<Row> rows() {
    return rows;
  }

  /** Whether these are all of the file's rows. */
  boolean whole() {
    return whole;
  }

  Row row(int index) {
    return rows.get(index);
  }

  int size() {
    return rows.size();
  }

  List<Row> from(int index) {
    return rows.subList(index, rows.size());
  }

  int width() {
    return width;
  }

  /** Whether the row is as wide as the table, give or take delimiters at the end. */
  boolean fits(Row row) {
    return row.width() >= width ? row.extent() <= width : endsBlank && row.width() == width - 1;
  }

  /** Whether the row fills at most half as many cells as the table's rows can. */
  boolean isSparse(Row row) {
    return 2 * row.filled() <= fullest;
  }

  /** The row at this index, held against the table's rows below it. */
  Contrast contrast(int index) {
    return new Contrast(row(index), below(index));
  }

  Likeness likeness(int index) {
    return new Likeness(row(index), below(index));
  }

  private List<Row> below(int index) {
    return from(index + 1).stream().filter(this::fits).limit(ROWS_COMPARED).toList();
  }
}
