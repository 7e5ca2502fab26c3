package sluice.csv;

import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** What Jackson reads: the well-formed records, one at a time, each with a line break. */
final class RecordFeed extends Reader {
  private static final char[] BREAK = {'\n'};

  private final Records records;
  private final Dialect dialect;
  private final RecordScanner scanner;
  private final @Nullable Respelling respelling;
  private char[] text = {};
  private int at;
  private int end;
  private boolean owesBreak;
  private int record = -1;
  private long recordOffset;
  private long offset;

  RecordFeed(Records records, Dialect dialect) {
    this.records = records;
    this.dialect = dialect;
    scanner = new RecordScanner(dialect, "");
    respelling = Respelling.isNeeded(dialect) ? new Respelling(records.longest()) : null;
  }

  /** How the text of this feed is written. */
  CsvSchema schema() {
    if (respelling != null) {
      return Respelling.SCHEMA;
    }
    CsvSchema schema = CsvSchema.emptySchema().withColumnSeparator(dialect.delimiter().charAt(0));
    String quote = dialect.quoteChar();
    return quote == null ? schema.withoutQuoteChar() : schema.withQuoteChar(quote.charAt(0));
  }

  /** Whether this record is the one being read, and starts at this offset of the feed. */
  boolean starts(int expected, long expectedOffset) {
    return record == expected && recordOffset == expectedOffset;
  }

  @Override
  public int read(char[] into, int start, int room) {
    if (at == end && !advance()) {
      return -1;
    }
    int count = Math.min(room, end - at);
    System.arraycopy(text, at, into, start, count);
    at += count;
    offset += count;
    return count;
  }

  @Override
  public void close() {
    // The records belong to their chunk.
  }

  private boolean advance() {
    if (owesBreak) {
      owesBreak = false;
      text = BREAK;
      at = 0;
      end = 1;
      return true;
    }
    do {
      record++;
    } while (record < records.size() && records.fault(record) != null);
    if (record >= records.size()) {
      return false;
    }
    recordOffset = offset;
    text = records.text();
    at = records.start(record);
    end = records.end(record);
    if (respelling != null) {
      respelling.clear();
      scanner.split(text, at, end, respelling);
      text = respelling.text();
      at = 0;
      end = respelling.length();
    }
    owesBreak = respelling != null || !Lines.isBreak(text[end - 1]);
    return true;
  }
}
