package sluice.load;

import static java.util.stream.Collectors.partitioningBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import sluice.csv.TypedRecord;

/**
 * Gives the rows that referred to a later row of their own table more turns, until a round loads
 * none. Rounds go forwards and backwards in turn, so a chain that is listed from its end takes two
 * rounds and not one for each link. The rows wait in the journal, and so outlive a crash.
 */
final class Orphans {
  private final Run run;
  private final Converters converters;
  private final Consumer<Converted> write;
  private long left;

  private Orphans(Run run, Converters converters, Consumer<Converted> write) {
    this.run = run;
    this.converters = converters;
    this.write = write;
  }

  static void retry(Run run, Converters converters, Consumer<Converted> write) {
    if (run.hasRetries()) {
      Orphans orphans = new Orphans(run, converters, write);
      boolean backwards = false;
      while (orphans.round(backwards)) {
        backwards = !backwards;
      }
      run.budget().giveUp(orphans.left);
    }
  }

  private boolean round(boolean backwards) {
    boolean progress = false;
    left = 0;
    for (int chunk : ordered(run.journal().chunksToRetry(), backwards)) {
      progress |= retry(run.journal().report(chunk), backwards);
    }
    return progress;
  }

  private boolean retry(ChunkReport before, boolean backwards) {
    Map<Boolean, List<Rejection>> byRetry =
        before.rejections().stream().collect(partitioningBy(Rejection::retry));
    List<TypedRecord> records =
        ordered(byRetry.getOrDefault(true, List.of()), backwards).stream()
            .map(orphan -> new TypedRecord(orphan.line(), orphan.number(), orphan.text()))
            .toList();
    Converted converted = converters.convert(run.file().chunkOf(before.index(), records));
    write.accept(converted);
    ChunkReport after = converted.revise(before, byRetry.getOrDefault(false, List.of()));
    converters.release(converted);
    run.revised(before, after);
    left += after.rejections().stream().filter(Rejection::retry).count();
    return after.applied() > before.applied();
  }

  private static <T> List<T> ordered(List<T> items, boolean backwards) {
    List<T> copy = new ArrayList<>(items);
    if (backwards) {
      Collections.reverse(copy);
    }
    return copy;
  }
}
