package sluice.csv;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import sluice.schema.Note;
import sluice.schema.Options;
import sluice.schema.SluiceException;

/** Reads the top of a file, in a known dialect, for its header and its number of columns. */
final class Head {
  private static final int SAMPLE_RECORDS = 100;

  private final RecordCursor cursor;
  private final Dialect dialect;
  private final Encoding encoding;
  private final DialectOptions options;
  private final Records records = new Records();
  private final List<Integer> headerRows = new ArrayList<>();
  private long headerLines;

  Head(RecordCursor cursor, Dialect dialect, Encoding encoding, DialectOptions options) {
    this.cursor = cursor;
    this.dialect = dialect;
    this.encoding = encoding;
    this.options = options;
  }

  Layout layout() {
    List<Integer> named = options.headerRows();
    if (named == null) {
      firstRecord();
      takeHeaderRow();
    } else if (named.isEmpty()) {
      return withoutHeader();
    } else {
      named.forEach(this::takeHeaderRowAt);
    }
    List<String> names =
        HeaderNames.join(
            HeadRows.of(records, dialect), requireNonNullElse(options.headerJoin(), " "));
    records.endLine();
    return new Layout(
        dialect.withHeaderRows(headerRows),
        names,
        encoding.rejectsMark() + new String(records.text(), 0, records.chars()),
        notes(),
        cursor.lastLine() + 1,
        cursor.lastLine() - headerLines);
  }

  private void firstRecord() {
    if (!cursor.next()) {
      throw empty();
    }
  }

  /** Where a quoted line break has carried the row before past this line, takes the next row. */
  private void takeHeaderRowAt(int line) {
    cursor.skipTo(line);
    if (cursor.nextLine()) {
      takeHeaderRow();
    } else if (cursor.lastLine() <= 1 && !cursor.next()) {
      throw empty();
    } else {
      throw Options.invalid(
          "headerRows", String.valueOf(line), "lines of the file that are not empty");
    }
  }

  private void takeHeaderRow() {
    cursor.copyTo(records);
    if (records.chars() > RecordCursor.MAX_CHARS && cursor.fault() == null) {
      throw new SluiceException(
          "header-too-long", "The header is longer than a record may be. Check headerRows.");
    }
    headerRows.add((int) Math.min(cursor.line(), Integer.MAX_VALUE));
    headerLines += cursor.lastLine() - cursor.line() + 1;
  }

  private Layout withoutHeader() {
    firstRecord();
    Integer known = options.width();
    List<String> names = Collections.nCopies(known == null ? commonestWidth() : known, "");
    return new Layout(dialect, names, encoding.rejectsMark(), notes(), 1, 0);
  }

  /** So that a first record with a cell too few is the one rejected, and not all the others. */
  private int commonestWidth() {
    List<Integer> widths = new ArrayList<>();
    long chars = 0;
    do {
      chars += cursor.length();
      if (cursor.fault() == null) {
        records.clear();
        cursor.copyTo(records);
        widths.add(HeadRows.of(records, dialect).get(0).size());
      }
    } while (widths.size() < SAMPLE_RECORDS && chars < Records.USUAL_CHARS && cursor.next());
    return widths.stream()
        .max(Comparator.comparingInt(width -> Collections.frequency(widths, width)))
        .orElse(1);
  }

  private List<Note> notes() {
    List<Note> notes = new ArrayList<>(encoding.notes());
    int above = headerRows.isEmpty() ? 0 : headerRows.get(0) - 1;
    if (above > 0) {
      String lines = above == 1 ? "Line 1 stands" : "Lines 1-" + above + " stand";
      notes.add(new Note("lines-skipped", lines + " above the header."));
    }
    return notes;
  }

  private static SluiceException empty() {
    return new SluiceException("empty-file", "The file is empty: it has no header and no records.");
  }
}
