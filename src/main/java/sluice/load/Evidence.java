package sluice.load;

import java.util.Arrays;
import java.util.BitSet;
import sluice.csv.Chunk;
import sluice.csv.ChunkReader;
import sluice.csv.CsvFile;
import sluice.csv.Layout;
import sluice.csv.RecordHandler;
import sluice.schema.Fault;
import sluice.schema.Survey;
import sluice.schema.ValueOptions;

/** What a file's values show about its columns. A record of the wrong shape shows nothing. */
final class Evidence implements RecordHandler {
  private final Width width;
  private final Survey survey;
  private final BitSet filled = new BitSet();
  private boolean whole;

  // The current record's cells, kept until its width is known.
  private final int[] ends;
  private final boolean[] quoted;
  private char[] text = new char[256];

  private Evidence(Layout layout, ValueOptions options) {
    this.width = Width.of(layout);
    this.survey = new Survey(width.most(), options);
    this.ends = new int[width.most() + 1];
    this.quoted = new boolean[width.most()];
  }

  /** From the file's first chunk, which is the same whatever chunkRows says. */
  static Evidence ofSample(CsvFile file, ValueOptions options) {
    try (ChunkReader reader = file.chunks(LoadOptions.MAX_CHUNK_ROWS)) {
      Chunk first = reader.next();
      return first == null ? new Evidence(file.layout(), options) : of(first, file, options);
    }
  }

  static Evidence ofWholeFile(CsvFile file, ValueOptions options, Workers workers) {
    Evidence all = new Evidence(file.layout(), options);
    try (Pipeline<Evidence> chunks =
        new Pipeline<>(
            file.chunks(LoadOptions.MAX_CHUNK_ROWS), 0, c -> of(c, file, options), workers)) {
      for (Evidence next = chunks.next(); next != null; next = chunks.next()) {
        all.survey.merge(next.survey);
        all.filled.or(next.filled);
      }
    }
    all.whole = true;
    return all;
  }

  private static Evidence of(Chunk chunk, CsvFile file, ValueOptions options) {
    Evidence evidence = new Evidence(file.layout(), options);
    chunk.parse(evidence);
    evidence.whole = chunk.index() == 0 && chunk.last();
    return evidence;
  }

  Survey survey() {
    return survey;
  }

  /** Whether it is of all the file's records. */
  boolean whole() {
    return whole;
  }

  boolean filled(int position) {
    return filled.get(position);
  }

  @Override
  public void cell(int record, int position, char[] from, int start, int length, boolean inQuotes) {
    if (position < width.most()) {
      int end = ends[position] + length;
      if (end > text.length) {
        text = Arrays.copyOf(text, end + end / 2);
      }
      System.arraycopy(from, start, text, ends[position], length);
      ends[position + 1] = end;
      quoted[position] = inQuotes;
    }
  }

  @Override
  public void end(int record, int cells) {
    if (width.allows(cells)) {
      for (int position = 0; position < cells; position++) {
        int length = ends[position + 1] - ends[position];
        survey.observe(position, text, ends[position], length, quoted[position]);
        if (!filled.get(position) && !isBlank(text, ends[position], length)) {
          filled.set(position);
        }
      }
    }
  }

  static boolean isBlank(char[] text, int start, int length) {
    for (int i = start; i < start + length; i++) {
      if (text[i] != ' ') {
        return false;
      }
    }
    return true;
  }

  @Override
  public void malformed(int record, Fault fault) {
    if (fault.contradicts()) {
      throw new Contradiction();
    }
  }
}
