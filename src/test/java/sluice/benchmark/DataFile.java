package sluice.benchmark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * A seeded file, written when it is first needed. Its flaws are extra rows, so they load nothing.
 */
record DataFile(Shape shape, long firstId, long rows, Flaw flaw) {
  static final Path FOLDER = Path.of("target", "benchmark");

  /** What follows every thousandth row. */
  enum Flaw {
    NONE,
    BAD_VALUE,
    DUPLICATE_KEY,
    /** A negative second column, for a CHECK or a foreign key to refuse. */
    NEGATIVE
  }

  static DataFile of(Shape shape, long rows) {
    return new DataFile(shape, 1, (long) (rows * shape.rowsFactor), Flaw.NONE);
  }

  DataFile with(Flaw other) {
    return new DataFile(shape, firstId, rows, other);
  }

  /** As many rows, of which the first half have the ids of this file's second. */
  DataFile overlapping() {
    return new DataFile(shape, firstId + rows / 2, rows, flaw);
  }

  Path path() {
    String name = "%s-%d-%d-%s.csv".formatted(shape, firstId, rows, flaw);
    Path path = FOLDER.resolve(name.toLowerCase(Locale.ROOT)).toAbsolutePath();
    try {
      if (!Files.exists(path)) {
        Path unfinished = Files.createDirectories(FOLDER).resolve("unfinished");
        try (Writer out = Files.newBufferedWriter(unfinished)) {
          write(out);
        }
        Files.move(unfinished, path);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return path;
  }

  private void write(Writer out) throws IOException {
    Random random = new Random(firstId);
    out.write(shape.line(shape.names()));
    for (long id = firstId; id < firstId + rows; id++) {
      List<Object> row = shape.row(id, random);
      out.write(shape.line(row));
      if (flaw != Flaw.NONE && id % 1000 == 0) {
        List<Object> bad = new ArrayList<>(row);
        bad.set(0, flaw == Flaw.DUPLICATE_KEY ? 1 + new Random(id).nextLong(id) : -id);
        bad.set(1, flaw == Flaw.BAD_VALUE ? "n/a" : flaw == Flaw.NEGATIVE ? -1 : row.get(1));
        out.write(shape.line(bad));
      }
    }
  }
}
