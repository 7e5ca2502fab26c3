package sluice.target.sql;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.target.RowPage;
import sluice.target.Rows;
import sluice.target.Selection;

/** Gathers one page from rows that hold its values and then those that say where it ends. */
final class PageBuilder {
  /** A page ends early once it holds so many characters, whatever its limit. */
  private static final int MAX_CHARS = 4_000_000;

  /** A cursor has to fit into a URL, beside the filters. */
  private static final int MAX_CURSOR = 1000;

  private final Selection selection;
  private final Cursor start;
  private final int limit;
  private @Nullable Select select;

  PageBuilder(Selection selection, @Nullable String cursor, int limit) {
    this.selection = selection;
    this.start = cursor == null ? Cursor.START : Cursor.decode(cursor);
    this.limit = limit;
  }

  Fetch open(Pages pages) {
    select = Select.of(pages, selection);
    return select.page(start, limit);
  }

  /** Takes the rows of what was opened. */
  RowPage build(Rows source) {
    List<List<@Nullable String>> rows = new ArrayList<>();
    long chars = 0;
    var row = source.next();
    while (row != null && rows.size() < limit && chars <= MAX_CHARS) {
      rows.add(Arrays.asList(row));
      chars += Stream.of(row).mapToLong(value -> value == null ? 0 : value.length()).sum();
      row = source.next();
    }
    if (row != null && rows.size() == limit) {
      source.next(); // Only a result that is read to its end keeps its connection.
    }
    int width = selection.outputs().size();
    return new RowPage(
        rows.stream().map(values -> values.subList(0, width)).toList(),
        row == null ? null : after(rows, width).encode());
  }

  /** Where the last row's values will not do, the next page is found by counting rows. */
  private Cursor after(List<List<@Nullable String>> rows, int width) {
    List<@Nullable String> last = rows.get(rows.size() - 1);
    Cursor exact = new Cursor(start.offset() + rows.size(), last.subList(width, last.size()));
    return exact.encode().length() <= MAX_CURSOR && requireNonNull(select).canResume(exact.after())
        ? exact
        : new Cursor(exact.offset(), List.of());
  }
}
