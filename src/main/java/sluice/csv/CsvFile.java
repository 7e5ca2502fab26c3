package sluice.csv;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stored file and the way to read it. It holds nothing open. */
public final class CsvFile {
  private final Source source;
  private final Layout layout;
  private final @Nullable Detection found;

  private CsvFile(Source source, Layout layout, @Nullable Detection found) {
    this.source = source;
    this.layout = layout;
    this.found = found;
  }

  /**
   * Settles the layout from a bounded head of the file: first the encoding, then the dialect, then
   * the header. A later record that disproves one of the layout's guesses has a fault that
   * contradicts.
   *
   * @param expectedColumns the names that a schema, mapping or table expects; may be empty
   */
  public static CsvFile open(
      Source source, DialectOptions options, Collection<String> expectedColumns) {
    Detection found = Detection.ofHead(source, Hints.of(options, expectedColumns));
    if (found.packing() != null) {
      Content.tryUnpacking(source);
    }
    return of(source, found);
  }

  /** Whether the file has at most so many bytes, once unpacked. Only so many are read. */
  public static boolean isWithin(Source source, int bytes) {
    if (source.size() > bytes) {
      return false;
    }
    try (Content content = new Content(source)) {
      return content.packing() == null || content.upTo(bytes + 1).length <= bytes;
    }
  }

  /** The file as an earlier attempt read it. */
  public static CsvFile reopen(Source source, Layout layout) {
    return new CsvFile(source, layout, null);
  }

  private static CsvFile of(Source source, Detection found) {
    return new CsvFile(source, Head.layout(source, found), found);
  }

  public Layout layout() {
    return layout;
  }

  /** An opened file with its guesses settled from all of it, so that no record contradicts. */
  public CsvFile reconsidered() {
    return found == null ? this : of(source, found.ofWholeFile(source, layout));
  }

  /**
   * An opened file with its guesses settled from about its first chunk, in bounded time. No record
   * contradicts it, although a later one may be misread: it is for looking at, and not for loading.
   */
  public CsvFile previewed() {
    if (found == null || layout.guesses().isEmpty()) {
      return this;
    }
    return of(source, found.ofWholeFile(new Sample(source, Records.USUAL_CHARS), layout));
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
