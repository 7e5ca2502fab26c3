package sluice.load;

import java.util.function.Function;
import sluice.csv.Chunk;
import sluice.csv.ChunkReader;
import sluice.csv.CsvFile;
import sluice.target.Checkpoint;
import sluice.target.Table;
import sluice.target.Transaction;
import sluice.target.Writer;

/**
 * One pass at carrying out a plan: what every way of writing needs, and the books they all keep.
 */
final class Run {
  private final LoadRequest request;
  private final Plan plan;
  private final CsvFile file;
  private final Journal journal;
  private final Workers workers;
  private final Budget budget;
  private final FileGuard guard;
  private final int firstChunk;
  private int chunks;
  private boolean applied;
  private boolean retries;

  Run(LoadRequest request, Plan plan, Journal journal, Workers workers, int committedChunks) {
    this.request = request;
    this.plan = plan;
    this.file = CsvFile.reopen(request.file().source(), plan.layout());
    this.journal = journal;
    this.workers = workers;
    this.firstChunk = committedChunks;
    this.chunks = committedChunks;
    this.guard = new FileGuard(request, plan);
    this.budget = new Budget(request.options().maxErrors(), this::countRecords, committedTally());
  }

  private Journal.Tally committedTally() {
    if (firstChunk == 0) {
      return new Journal.Tally(0, 0);
    }
    Journal.Tally all = journal.tally();
    long waiting = 0;
    for (int chunk : journal.chunksToRetry()) {
      waiting += journal.report(chunk).rejections().stream().filter(Rejection::retry).count();
    }
    retries = waiting > 0;
    return new Journal.Tally(all.read(), all.rejected() - waiting);
  }

  private long countRecords() {
    long records = 0;
    try (ChunkReader reader = file.chunks(LoadOptions.MAX_CHUNK_ROWS)) {
      for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
        workers.requireRunning();
        records += chunk.size();
        chunk.release();
      }
    }
    return records;
  }

  LoadRequest request() {
    return request;
  }

  Plan plan() {
    return plan;
  }

  CsvFile file() {
    return file;
  }

  Journal journal() {
    return journal;
  }

  Budget budget() {
    return budget;
  }

  FileGuard guard() {
    return guard;
  }

  boolean resumed() {
    return firstChunk > 0;
  }

  /** Whether some row waits for a parent that came later in the file. */
  boolean hasRetries() {
    return retries;
  }

  /** Works on the chunks that are not yet committed. */
  <T> Pipeline<T> pipeline(Function<Chunk, T> work) {
    return new Pipeline<>(file.chunks(request.options().chunkRows()), firstChunk, work, workers);
  }

  /** Takes the next chunk's report, and fails the load if that is one error too many. */
  void written(Chunk chunk, ChunkReport report) {
    chunks++;
    applied |= report.applied() > 0;
    retries |= report.rejections().stream().anyMatch(Rejection::retry);
    journal.add(report);
    journal.progress(chunk.progress());
    budget.add(report, chunk.last());
  }

  void revised(ChunkReport before, ChunkReport after) {
    workers.requireRunning();
    applied |= after.applied() > 0;
    journal.revise(after);
    budget.revise(before, after);
  }

  /** The reports become durable first: once the rows are in, no replay could find the errors. */
  void commit(Transaction transaction, Table table, Writer writer, boolean finished) {
    workers.requireRunning();
    if (request.options().dryRun()) {
      return;
    }
    if (applied) {
      guard.record(transaction, table);
    }
    writer.finish();
    journal.committing();
    transaction.commit(new Checkpoint(chunks, finished));
    if (!finished) {
      journal.committed(chunks);
    }
  }
}
