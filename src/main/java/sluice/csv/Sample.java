package sluice.csv;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first bytes of a file, unpacked and in memory, so that many dialects can be tried on them.
 */
final class Sample implements Source {

  private static final int MAX_ROWS = 100;
  private static final int MAX_CHARS = 32 * 1024;
  private static final int FEW_ROWS = 3;

  private final byte[] bytes;
  private final boolean whole;
  private final @Nullable String packing;

  Sample(Source source, int maxBytes) {
    try (Content content = new Content(source)) {
      bytes = content.upTo(maxBytes);
      whole = bytes.length < maxBytes;
      packing = content.packing();
    }
  }

  byte[] bytes() {
    return bytes;
  }

  @Nullable String packing() {
    return packing;
  }

  /** Whether these are all of the file's bytes. */
  boolean whole() {
    return whole;
  }

  /** The first rows from this line on. Comments at the top, however many, use up no allowance. */
  Grid grid(Dialect dialect, long firstLine) {
    List<Row> rows = new ArrayList<>();
    int counted = 0;
    int chars = 0;
    try (RecordCursor cursor = new RecordCursor(this, dialect, limits().lengths())) {
      cursor.skipTo(firstLine);
      while (counted < FEW_ROWS || (counted < MAX_ROWS && chars < MAX_CHARS)) {
        if (!cursor.next()) {
          // The last row of a sample is most likely not all there.
          boolean keep = whole() || rows.size() < 2;
          return new Grid(keep ? rows : rows.subList(0, rows.size() - 1), whole());
        }
        Row row = Row.at(cursor, dialect);
        rows.add(row);
        if (counted > 0 || !row.startsWithHash() || rows.size() > DialectOptions.MAX_COMMENT_ROWS) {
          counted++;
          chars += cursor.length();
        }
      }
    }
    return new Grid(rows, false);
  }

  @Override
  public InputStream open() {
    return new ByteArrayInputStream(bytes);
  }

  @Override
  public long size() {
    return bytes.length;
  }

  @Override
  public FileLimits limits() {
    return FileLimits.WIDEST;
  }
}
