package sluice.target.sql;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import sluice.target.RowPage;

/** Gathers a page from a query that selects a table's columns and then those of its key. */
public final class PageBuilder {
  public static final int FETCH_SIZE = 25;

  /** A page ends early once it holds so many characters, whatever its limit. */
  private static final int MAX_CHARS = 4_000_000;

  private final int width;
  private final int limit;
  private final List<List<@Nullable String>> rows = new ArrayList<>();
  private List<String> lastKey = List.of();
  private long chars;
  private boolean more;

  /** A row's values in canonical text. */
  @FunctionalInterface
  public interface Values {
    @Nullable String get(int index) throws SQLException;
  }

  public PageBuilder(int width, int limit) {
    this.width = width;
    this.limit = limit;
  }

  /**
   * Takes a row of so many values, numbered from 1, unless the page is full. Says whether it did.
   */
  public boolean add(int count, Values values) throws SQLException {
    more = rows.size() == limit || chars > MAX_CHARS;
    if (!more) {
      List<@Nullable String> row = new ArrayList<>(count);
      for (int index = 1; index <= count; index++) {
        String value = values.get(index);
        chars += value == null ? 0 : value.length();
        row.add(value);
      }
      rows.add(row.subList(0, width));
      lastKey = row.subList(width, count).stream().map(Objects::toString).toList();
    }
    return !more;
  }

  /** Without a key, the next page is found by how many rows came before this one. */
  public RowPage build(long offset) {
    List<String> position =
        lastKey.isEmpty() ? List.of(Long.toString(offset + rows.size())) : lastKey;
    return new RowPage(rows, more ? Cursor.encode(position) : null);
  }
}
