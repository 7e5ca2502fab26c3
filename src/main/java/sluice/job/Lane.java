package sluice.job;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import sluice.file.StoredFile;
import sluice.file.Uploads;

/** A kind of work with threads of its own, so that it never waits for the other kinds. */
enum Lane {
  SMALL,
  /** Loads that may need {@link sluice.load.Load#HEAP_BYTES}. */
  LARGE,
  /** Clearing up in a target after a job has ended. */
  TIDY;

  private static final long SMALL_BYTES = 1024 * 1024;
  private static final long SMALL_PACKED_BYTES = 16 * 1024;

  static Lane of(Work work, @Nullable StoredFile file, Uploads uploads) {
    return isLarge(work, file, uploads) ? LARGE : SMALL;
  }

  private static boolean isLarge(Work work, @Nullable StoredFile file, Uploads uploads) {
    if (work instanceof Work.Sequence sequence) {
      return sequence.steps().stream().anyMatch(step -> isLarge(step.work(), step.file(), uploads));
    }
    if (file == null) {
      // Nothing tells how many rows a query has.
      return work.kind() == Job.Kind.COPY;
    }
    long bytes = file.bytes();
    return bytes > SMALL_BYTES || (bytes > SMALL_PACKED_BYTES && isPacked(file, uploads));
  }

  /** The name of the lane's task, and of the view that holds its executions. */
  String task() {
    return name().toLowerCase(Locale.ROOT) + "_lane";
  }

  private static boolean isPacked(StoredFile file, Uploads uploads) {
    try (InputStream in = uploads.open(file)) {
      int magic = in.read() << 8 | in.read();
      return magic == 0x1f8b || magic == ('P' << 8 | 'K');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
