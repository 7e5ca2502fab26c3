package sluice.csv;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a file is written, in Table Dialect's names.
 *
 * @param skipFooter how many lines at the end hold no records
 * @param headerRows the lines on which the header's rows start; empty if there is no header
 */
public record Dialect(
    String encoding,
    String delimiter,
    @Nullable String quoteChar,
    @Nullable String escapeChar,
    boolean doubleQuote,
    boolean skipInitialSpace,
    @Nullable String commentChar,
    int skipFooter,
    List<Integer> headerRows) {
  public Dialect {
    headerRows = List.copyOf(headerRows);
  }

  Dialect withHeaderRows(List<Integer> rows) {
    return new Dialect(
        encoding,
        delimiter,
        quoteChar,
        escapeChar,
        doubleQuote,
        skipInitialSpace,
        commentChar,
        skipFooter,
        rows);
  }
}
