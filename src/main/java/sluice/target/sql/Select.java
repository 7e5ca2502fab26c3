package sluice.target.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.target.Column;
import sluice.target.ResultColumn;
import sluice.target.Selection;
import sluice.target.TargetException;

/** The query for a selection, and how its rows are read. */
abstract sealed class Select permits RowSelect, GroupSelect {
  final Pages pages;
  final Selection selection;

  Select(Pages pages, Selection selection) {
    this.pages = pages;
    this.selection = selection;
  }

  static Select of(Pages pages, Selection selection) {
    pages.prepare();
    return selection.grouped()
        ? new GroupSelect(pages, selection)
        : new RowSelect(pages, selection);
  }

  /** The query up to its ORDER BY, for the rows after those with these values, or for all. */
  abstract Clause query(List<Column> extra, List<@Nullable String> after);

  /** What makes the order of the pages complete, and so the same each time. */
  abstract List<String> order();

  /** An output's value in canonical text, by its number from 0. */
  abstract @Nullable String value(ResultSet row, int output) throws SQLException;

  /** The columns whose values say where a page ended. Without them, rows are counted through. */
  List<Column> landmarks() {
    return List.of();
  }

  /** Whether a query can go on from these values of the landmarks. */
  boolean canResume(List<@Nullable String> after) {
    return false;
  }

  /** The rows of a page and the one after it, each followed by its landmarks. */
  final Fetch page(Cursor start, int limit) {
    List<Column> landmarks = landmarks();
    boolean counted = start.after().isEmpty();
    if (!counted && (start.after().size() != landmarks.size() || !canResume(start.after()))) {
      throw Cursor.invalid();
    }
    List<String> order = order();
    String window = pages.window(!order.isEmpty(), counted ? start.offset() : 0, limit + 1);
    try {
      return fetch(Clause.of(query(landmarks, start.after()), orderBy(order), window), landmarks);
    } catch (TargetException e) {
      throw !counted && pages.blamesCursor(e) ? Cursor.invalid() : e;
    }
  }

  /** Unless an order was asked for, the database need not sort them. */
  final Fetch all() {
    String order = selection.isOrdered() ? orderBy(order()) : "";
    return fetch(Clause.of(query(List.of(), List.of()), order), List.of());
  }

  private Fetch fetch(Clause query, List<Column> extra) {
    List<ResultColumn> columns = new ArrayList<>();
    List<Queries.Text> texts = new ArrayList<>();
    for (Column column : selection.columns()) {
      columns.add(new ResultColumn(column.name(), column.storage()));
      texts.add((row, index) -> value(row, index - 1));
    }
    extra.forEach(column -> texts.add((row, index) -> pages.text(column, row, index)));
    return new Fetch(pages.link, query.prepare(pages.link), columns, texts);
  }

  /** The table, and the conditions together with one more, if there is one. */
  final Clause from(Optional<Clause> more) {
    List<Clause> tests =
        Stream.concat(selection.conditions().stream().map(new Filters(pages)::of), more.stream())
            .toList();
    return Clause.of(
        " from " + pages.quoting.table(pages.table.name()) + " t",
        tests.isEmpty() ? "" : " where ",
        Clause.join(" and ", tests));
  }

  /** Not every database has NULLS LAST. */
  static Stream<String> nullsLast(String value, boolean nullable, String by, boolean descending) {
    String term = by + (descending ? " desc" : "");
    return nullable
        ? Stream.of("case when " + value + " is null then 1 else 0 end", term)
        : Stream.of(term);
  }

  /** SQL Server refuses a term that is there twice. */
  private static String orderBy(List<String> order) {
    List<String> terms =
        order.stream().distinct().filter(term -> !order.contains(term + " desc")).toList();
    return terms.isEmpty() ? "" : " order by " + String.join(", ", terms);
  }
}
