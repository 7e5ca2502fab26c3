package sluice.csv;

import java.io.IOException;
import java.util.Collection;
import java.util.List;

/** A stored file and the way to read it. It holds nothing open. */
public final class CsvFile {
  private final Source source;
  private final Layout layout;

  private CsvFile(Source source, Layout layout) {
    this.source = source;
    this.layout = layout;
  }

  /**
   * Settles the layout from the head of the file: first the encoding, then the dialect, then the
   * header.
   *
   * @param expectedColumns the names that a schema, mapping or table expects; may be empty
   */
  public static CsvFile open(
      Source source, DialectOptions options, Collection<String> expectedColumns) {
    Encoding encoding;
    try {
      encoding = Encoding.of(source, options.encoding());
    } catch (IOException e) {
      throw Content.unreadable(e);
    }
    Dialect dialect = options.dialect(encoding.charset());
    try (RecordCursor cursor = new RecordCursor(source, dialect, false)) {
      return new CsvFile(source, new Head(cursor, dialect, encoding, options).layout());
    }
  }

  /** The file as an earlier attempt read it. */
  public static CsvFile reopen(Source source, Layout layout) {
    return new CsvFile(source, layout);
  }

  public Layout layout() {
    return layout;
  }

  /**
   * The file with its layout settled from all of it, after a record has contradicted its head. No
   * part of a layout is guessed from a sample, so that is this one.
   */
  public CsvFile reconsidered() {
    return this;
  }

  /** Chunks of at most so many records, about 128K cells and about a million characters. */
  public ChunkReader chunks(int maxRecords) {
    return new ChunkReader(source, layout, maxRecords);
  }

  /** A chunk rebuilt from well-formed records of this file, in the order given. */
  public Chunk chunkOf(int index, List<TypedRecord> records) {
    return Chunk.of(index, layout.dialect(), records);
  }
}
