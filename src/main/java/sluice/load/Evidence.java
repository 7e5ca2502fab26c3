package sluice.load;

import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sluice.csv.Chunk;
import sluice.csv.ChunkReader;
import sluice.csv.CsvFile;
import sluice.schema.Field;
import sluice.schema.Survey;
import sluice.schema.ValueOptions;

/**
 * What a file's values show about its columns. They are read only when asked for, since by then it
 * is usually known which fields they go into, and one pass is enough.
 */
final class Evidence {
  private final boolean whole;
  private final Function<Map<Integer, Field>, Surveyor> pass;
  private Map<Integer, Field> heeded = Map.of();
  private @Nullable Surveyor found;

  private Evidence(boolean whole, Function<Map<Integer, Field>, Surveyor> pass) {
    this.whole = whole;
    this.pass = pass;
  }

  /** From the file's first chunk, which is the same whatever chunkRows says. */
  static Evidence ofSample(CsvFile file, ValueOptions options) {
    try (ChunkReader reader = file.chunks(LoadOptions.MAX_CHUNK_ROWS)) {
      Chunk first = reader.next();
      return first == null
          ? new Evidence(true, fields -> new Surveyor(file.layout(), options, fields))
          : of(first, file, options);
    }
  }

  static Evidence of(Chunk first, CsvFile file, ValueOptions options) {
    return new Evidence(first.last(), fields -> survey(first, file, options, fields));
  }

  static Evidence ofWholeFile(CsvFile file, ValueOptions options, Workers workers) {
    return new Evidence(true, fields -> surveyAll(file, options, fields, workers));
  }

  private static Surveyor surveyAll(
      CsvFile file, ValueOptions options, Map<Integer, Field> fields, Workers workers) {
    Surveyor all = new Surveyor(file.layout(), options, fields);
    ChunkReader reader = file.chunks(LoadOptions.MAX_CHUNK_ROWS);
    try (Pipeline<Surveyor> chunks =
        new Pipeline<>(reader, 0, chunk -> survey(chunk, file, options, fields), workers)) {
      for (Surveyor next = chunks.next(); next != null; next = chunks.next()) {
        all.merge(next);
      }
    }
    return all;
  }

  private static Surveyor survey(
      Chunk chunk, CsvFile file, ValueOptions options, Map<Integer, Field> fields) {
    Surveyor surveyor = new Surveyor(file.layout(), options, fields);
    chunk.parse(surveyor);
    return surveyor;
  }

  /** Given, by position, the fields that a survey {@link Survey#heeds}. */
  Survey survey(Map<Integer, Field> fields) {
    return surveyed(fields).survey();
  }

  /** Whether it is of all the file's records. */
  boolean whole() {
    return whole;
  }

  boolean filled(int position) {
    return surveyed(heeded).filled(position);
  }

  private Surveyor surveyed(Map<Integer, Field> fields) {
    if (found == null || !fields.equals(heeded)) {
      found = pass.apply(fields);
      heeded = fields;
    }
    return found;
  }

  static boolean isBlank(char[] text, int start, int length) {
    for (int i = start; i < start + length; i++) {
      if (text[i] != ' ') {
        return false;
      }
    }
    return true;
  }
}
