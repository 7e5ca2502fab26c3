package sluice.csv;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A record as one candidate dialect reads it, with what speaks for or against that dialect. */
final class Row implements CellSink {
  private final long line;
  private final long lastLine;
  private final List<String> cells = new ArrayList<>();
  private final StringBuilder cell = new StringBuilder();
  private boolean started;
  private boolean inQuotes;
  private boolean broken;
  private boolean startsQuoted;
  private boolean cornerAdded;
  private int quotes;
  private int doubled;
  private int escaped;
  private int spaced;
  private int unspaced;
  private @Nullable List<Kind> kinds;

  private Row(long line, long lastLine) {
    this.line = line;
    this.lastLine = lastLine;
  }

  /** The record at the cursor. One with a bad quote is cut at every delimiter. */
  static Row at(RecordCursor cursor, Dialect dialect) {
    Row row = new Row(cursor.line(), cursor.lastLine());
    if (cursor.split(row)) {
      row.nextCell();
      return row;
    }
    Row rough = new Row(cursor.line(), cursor.lastLine());
    rough.broken = true;
    String text = cursor.text().replace(String.valueOf(dialect.quoteChar()), "").strip();
    rough.cells.addAll(
        List.of(text.split(Pattern.quote(dialect.delimiter()), FileLimits.MOST_COLUMNS + 1)));
    return rough;
  }

  @Override
  public void nextCell() {
    if (!cells.isEmpty() && !inQuotes && !cell.isEmpty()) {
      spaced += cell.charAt(0) == ' ' ? 1 : 0;
      unspaced += cell.charAt(0) == ' ' ? 0 : 1;
    }
    if (cells.size() <= FileLimits.MOST_COLUMNS) {
      cells.add(cell.toString());
    }
    cell.setLength(0);
    started = false;
    inQuotes = false;
  }

  @Override
  public void quote() {
    quotes += inQuotes ? 0 : 1;
    startsQuoted |= cells.isEmpty();
    inQuotes = true;
  }

  @Override
  public void data(char[] text, int from, int to) {
    if (started && (text[from] == '"' || text[from] == '\'')) {
      doubled += text[from - 1] == text[from] ? 1 : 0;
      escaped += text[from - 1] == text[from] ? 0 : 1;
    }
    started = true;
    cell.append(text, from, to - from);
  }

  /** Puts a blank cell first, to stand above the names of rows. */
  void addCorner() {
    cells.add(0, "");
    kinds = null;
    cornerAdded = true;
  }

  boolean hasCornerAdded() {
    return cornerAdded;
  }

  boolean startsQuoted() {
    return startsQuoted;
  }

  long line() {
    return line;
  }

  boolean spansLines() {
    return lastLine > line;
  }

  /** Whether no empty line stands between this row and that one below it. */
  boolean touches(Row below) {
    return below.line == lastLine + 1;
  }

  List<String> cells() {
    return cells;
  }

  int width() {
    return cells.size();
  }

  /** Without the spaces around it; empty past the end of the row. */
  String cell(int column) {
    return column < cells.size() ? cells.get(column).strip() : "";
  }

  boolean has(int column) {
    return column < cells.size() && !cells.get(column).isBlank();
  }

  Kind kind(int column) {
    if (kinds == null) {
      kinds = cells.stream().map(Kind::of).toList();
    }
    return column < kinds.size() ? kinds.get(column) : Kind.NOTHING;
  }

  /** How many cells are not blank. */
  int filled() {
    int filled = 0;
    for (String each : cells) {
      filled += each.isBlank() ? 0 : 1;
    }
    return filled;
  }

  /** The width without the blank cells at the end. */
  int extent() {
    int extent = cells.size();
    while (extent > 0 && !has(extent - 1)) {
      extent--;
    }
    return extent;
  }

  boolean startsWithHash() {
    return cells.get(0).startsWith("#");
  }

  boolean broken() {
    return broken;
  }

  int quotedCells() {
    return quotes;
  }

  int doubledQuotes() {
    return doubled;
  }

  int escapedQuotes() {
    return escaped;
  }

  /** Whether a space follows its delimiters, as in a sentence. */
  boolean spaced() {
    return spaced > unspaced;
  }

  boolean partlySpaced() {
    return spaced > 0;
  }

  /** Whether text follows its delimiters at once. */
  boolean unspaced() {
    return unspaced > 0 && !spaced();
  }
}
