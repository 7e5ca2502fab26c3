package sluice.csv;

import com.fasterxml.jackson.dataformat.csv.CsvParser;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import sluice.schema.Fault;
import sluice.schema.SluiceException;

/**
 * Jackson's streaming parser, held to the scanner's records: each must start exactly where the
 * scanner said. It is a subclass to reach the parser's decoder, which alone says that a cell was
 * quoted, and is a quarter faster without tokens around it.
 */
final class CellParser extends CsvParser {
  /** Jackson's ways of skipping comments and empty lines also strip a record's leading spaces. */
  private static final int NO_FEATURES = 0;

  private final RecordFeed feed;
  private final CellBuffer cell;

  private CellParser(RecordFeed feed, CellBuffer cell) {
    super(cell.context(), NO_FEATURES, NO_FEATURES, null, feed);
    this.feed = feed;
    this.cell = cell;
    setSchema(feed.schema());
  }

  static void parse(Records records, Dialect dialect, RecordHandler handler) {
    long line = 0;
    try (CellParser parser =
        new CellParser(new RecordFeed(records, dialect), new CellBuffer(records.longest()))) {
      for (int record = 0; record < records.size(); record++) {
        line = records.line(record);
        Fault fault = records.fault(record);
        if (fault != null) {
          handler.malformed(record, fault);
        } else if (!parser.read(record, handler)) {
          throw disagreement(line, null);
        }
      }
      if (parser._reader.startNewLine()) {
        throw disagreement(line, null);
      }
    } catch (IOException e) {
      throw disagreement(line, e);
    }
  }

  private boolean read(int record, RecordHandler handler) throws IOException {
    // The location is that of the last character consumed.
    if (!_reader.startNewLine() || !feed.starts(record, currentLocation().getCharOffset() + 1)) {
      return false;
    }
    int position = 0;
    while (_reader.nextString() != null) {
      handler.cell(
          record, position++, cell.chars(), 0, cell.length(), _reader.isCurrentTokenQuoted());
    }
    handler.end(record, position);
    return true;
  }

  private static SluiceException disagreement(long line, @Nullable IOException cause) {
    return new SluiceException(
        "internal-error",
        "Sluice read the records near line %s in two ways, and stopped rather than guess. This is a fault in Sluice: please report it."
            .formatted(line),
        cause);
  }
}
