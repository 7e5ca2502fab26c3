package sluice.job;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;
import sluice.load.ChunkReport;
import sluice.load.Journal;
import sluice.load.Plan;

/**
 * One attempt's journal in the state database. It gathers what the load tells it, and writes when
 * that has grown large, before a commit, and whenever the node calls {@link #flush}.
 */
final class StoredJournal implements Journal {
  private static final int BUFFER_BYTES = 1024 * 1024;

  private final Jdbi state;
  private final JobRow job;
  private final Map<Integer, ChunkRow> added = new HashMap<>();
  private final Map<Integer, ChunkRow> revised = new HashMap<>();
  private int bufferedBytes;
  private boolean changed;
  private long writes;

  private @Nullable Plan plan;
  private boolean planChanged;
  private Totals totals;
  private int committedChunks;
  private boolean inDoubt;
  private Phase phase;
  private @Nullable Long affected;
  private double share;
  private @Nullable String waiting;

  private long startNanos = System.nanoTime();
  private long readAtStart;

  StoredJournal(Jdbi state, JobRow job) {
    this.state = state;
    this.job = job;
    writes = job.journalWrites();
    plan = job.plan();
    totals = job.totals();
    committedChunks = job.committedChunks();
    inDoubt = job.inDoubt();
    phase = job.phase();
    affected = job.affected();
    share = job.share();
    readAtStart = totals.read();
  }

  @Override
  public synchronized @Nullable Plan plan() {
    return plan;
  }

  @Override
  public synchronized void planned(Plan newPlan) {
    plan = newPlan;
    planChanged = true;
    changed = true;
  }

  @Override
  public synchronized void rewind(int committed) {
    added.keySet().removeIf(index -> index >= committed);
    revised.clear();
    committedChunks = committed;
    inDoubt = false;
    share = committed == 0 ? 0 : share;
    if (writes == 0 && committed == 0) {
      // Nothing is stored yet, which spares a new job the round trips.
      totals = Totals.NONE;
    } else {
      totals =
          state.inTransaction(
              transaction -> {
                nextWrite().execute(transaction, job, false);
                return Chunks.keepOnly(transaction, job.id(), committed);
              });
      written();
    }
    startNanos = System.nanoTime();
    readAtStart = totals.read();
  }

  @Override
  public void add(ChunkReport report) {
    ChunkRow row = ChunkRow.of(report, false);
    synchronized (this) {
      buffer(added, row, Totals.NONE);
    }
  }

  @Override
  public void revise(ChunkReport report) {
    ChunkRow row = ChunkRow.of(report, true);
    synchronized (this) {
      buffer(revised, row, latest(report.index()).totals());
    }
  }

  @Override
  public synchronized ChunkReport report(int chunk) {
    return latest(chunk).report();
  }

  @Override
  public synchronized List<Integer> chunksToRetry() {
    if (totals.rejected() == 0) {
      return List.of();
    }
    write(false); // It also proves that no earlier write was lost.
    return state.withHandle(handle -> Chunks.toRetry(handle, job.id()));
  }

  @Override
  public synchronized Tally tally() {
    return new Tally(totals.read(), totals.rejected());
  }

  @Override
  public synchronized void committing() {
    inDoubt = true;
    write(true);
  }

  @Override
  public synchronized void committed(int chunks) {
    committedChunks = chunks;
    inDoubt = false;
    changed = true;
  }

  @Override
  public synchronized void progress(double newShare) {
    share = newShare;
    changed = true;
  }

  @Override
  public synchronized void waiting(@Nullable String reason) {
    waiting = reason == null ? null : Columns.text(reason);
    changed = true;
  }

  /** Says how far a step has got, and once it is done, how many rows it has changed. */
  synchronized void reached(Phase next, @Nullable Long rows) {
    phase = next;
    affected = rows;
    changed = true;
  }

  /** Writes whatever is new, without waiting for the disk. */
  synchronized void flush() {
    if (changed) {
      write(false);
    }
  }

  /** Whether the load waits for someone's lock. */
  synchronized boolean blocked() {
    return waiting != null;
  }

  synchronized boolean inDoubt() {
    return inDoubt;
  }

  synchronized int committedChunks() {
    return committedChunks;
  }

  private ChunkRow latest(int chunk) {
    ChunkRow buffered = revised.get(chunk);
    if (buffered == null) {
      // A first report is never buffered once its revision is stored.
      buffered = added.get(chunk);
    }
    return buffered != null ? buffered : state.withHandle(h -> Chunks.latest(h, job.id(), chunk));
  }

  private void buffer(Map<Integer, ChunkRow> rows, ChunkRow row, Totals replaced) {
    rows.put(row.index(), row);
    totals = totals.minus(replaced).plus(row.totals());
    bufferedBytes += row.bytes();
    changed = true;
    if (bufferedBytes >= BUFFER_BYTES) {
      write(false);
    }
  }

  private void write(boolean durable) {
    state.useHandle(handle -> nextWrite().execute(handle, job, durable));
    written();
  }

  private JournalWrite nextWrite() {
    List<ChunkRow> chunks = new ArrayList<>(added.values());
    chunks.addAll(revised.values());
    double seconds = Math.max(1, System.nanoTime() - startNanos) / 1e9;
    return new JournalWrite(
        writes,
        planChanged ? plan : null,
        chunks,
        totals,
        committedChunks,
        inDoubt,
        phase,
        affected,
        share,
        Math.max(0, Math.round((totals.read() - readAtStart) / seconds)),
        waiting);
  }

  private void written() {
    writes++;
    added.clear();
    revised.clear();
    bufferedBytes = 0;
    planChanged = false;
    changed = false;
  }
}
