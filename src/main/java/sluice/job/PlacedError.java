package sluice.job;

import java.util.ArrayList;
import java.util.List;
import sluice.load.Rejection;
import sluice.load.RowError;

/** An error with its place among all of a job's errors. */
record PlacedError(Place place, long line, RowError error) {

  /** A chunk, and how many of its errors come before. It is the cursor of the errors list. */
  record Place(int chunk, int offset) {
    static final Place FIRST = new Place(0, 0);

    static Place parse(String cursor) {
      int dash = cursor.indexOf('-');
      return new Place(
          Integer.parseInt(cursor.substring(0, Math.max(dash, 0))),
          Integer.parseInt(cursor.substring(dash + 1)));
    }

    String cursor() {
      return chunk + "-" + offset;
    }

    boolean isBefore(Place other) {
      return chunk == other.chunk ? offset < other.offset : chunk < other.chunk;
    }
  }

  static List<PlacedError> in(ChunkRow chunk) {
    List<PlacedError> errors = new ArrayList<>();
    for (Rejection rejection : chunk.report().rejections()) {
      for (RowError error : rejection.errors()) {
        errors.add(
            new PlacedError(new Place(chunk.index(), errors.size()), rejection.line(), error));
      }
    }
    return errors;
  }

  JobError shown() {
    return new JobError(
        place.chunk(),
        line,
        error.column(),
        error.code(),
        error.value(),
        error.message(line),
        error.constraint());
  }
}
