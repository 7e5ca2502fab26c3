package sluice.load;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import sluice.csv.TypedRecord;
import sluice.target.ForeignKey;
import sluice.target.Table;

/**
 * Gives the rows that referred to a later row of their own table another turn, parents first. Those
 * that are still out are then tried in file order, which finds their final errors; should that load
 * any, it all begins again. The rows wait in the journal, and so outlive a crash.
 */
final class Orphans {
  /** About how much text is offered at once. */
  private static final int BATCH_BYTES = 128 * 1024;

  private final Run run;
  private final Converters converters;
  private final Consumer<Converted> write;

  /** By a row's place among those that wait. */
  private final BitSet loaded = new BitSet();

  private final List<Integer> places = new ArrayList<>();
  private final List<TypedRecord> batch = new ArrayList<>();
  private int batchBytes;
  private int updated;

  private Orphans(Run run, Converters converters, Consumer<Converted> write) {
    this.run = run;
    this.converters = converters;
    this.write = write;
  }

  static void retry(Run run, Table table, Converters converters, Consumer<Converted> write) {
    if (run.waiting() == 0) {
      return;
    }
    if (!run.plan().keys().upsert().isEmpty()) {
      Overtaken.reject(run, converters);
    }
    List<ForeignKey> keys =
        table.foreignKeys().stream().filter(key -> key.table().equals(table.name())).toList();
    boolean progress = true;
    while (progress) {
      Orphans round = new Orphans(run, converters, write);
      round.offerParentsFirst(keys);
      progress = round.offerTheRest();
    }
    run.budget().giveUp(run.waiting());
  }

  private void offerParentsFirst(List<ForeignKey> keys) {
    try (Spool spool = new Spool()) {
      ParentsFirst order = new ParentsFirst(spool, run.plan().writtenNames(), keys, run.waiting());
      for (int chunk : run.journal().chunksToRetry()) {
        Converted converted = run.convert(run.journal().report(chunk).waiting(), converters);
        order.add(converted);
        converters.release(converted);
      }
      order.inOrder(place -> offer(place, order.record(place)));
      flush();
    }
  }

  private void offer(int place, TypedRecord record) {
    places.add(place);
    batch.add(record);
    batchBytes += record.text().length;
    if (batchBytes > BATCH_BYTES) {
      flush();
    }
  }

  private void flush() {
    Converted converted = converters.convert(run.file().chunkOf(0, batch));
    write.accept(converted);
    ChunkReport report = converted.report();
    converters.release(converted);
    Set<Long> out = report.rejections().stream().map(Rejection::number).collect(toSet());
    for (int i = 0; i < batch.size(); i++) {
      loaded.set(places.get(i), !out.contains(batch.get(i).number()));
    }
    updated += report.updated();
    places.clear();
    batch.clear();
    batchBytes = 0;
  }

  /** Also brings each chunk's report up to date. Returns whether it loaded any row. */
  private boolean offerTheRest() {
    boolean progress = false;
    int place = 0;
    for (int chunk : run.journal().chunksToRetry()) {
      ChunkReport before = run.journal().report(chunk);
      List<Rejection> rest = new ArrayList<>();
      for (Rejection orphan : before.waiting()) {
        if (!loaded.get(place++)) {
          rest.add(orphan);
        }
      }
      Converted converted = run.convert(rest, converters);
      write.accept(converted);
      progress |= converted.report().applied() > 0;
      converted.updated(updated); // Only the whole job's count of updates is shown.
      updated = 0;
      List<Rejection> others = before.rejections().stream().filter(row -> !row.retry()).toList();
      run.revised(before, converted.revise(before, others));
      converters.release(converted);
    }
    return progress;
  }
}
