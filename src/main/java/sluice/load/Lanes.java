package sluice.load;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import sluice.target.Checkpoint;
import sluice.target.Session;
import sluice.target.Table;
import sluice.target.Transaction;
import sluice.target.Writer;

/** Connections that fill a staging table side by side, each with whichever chunk is ready. */
final class Lanes implements AutoCloseable {
  private static final int COUNT = Math.max(1, Pipeline.WINDOW - 2);

  private record Lane(Transaction transaction, Writer writer, Pace pace) {}

  private final Session session;
  private final Table table;
  private final List<String> columns;
  private final Semaphore free = new Semaphore(COUNT);
  private final Queue<Lane> idle = new ConcurrentLinkedQueue<>();
  private final Queue<Transaction> opened = new ConcurrentLinkedQueue<>();

  Lanes(Session session, Table table, List<String> columns) {
    this.session = session;
    this.table = table;
    this.columns = columns;
  }

  /** From any thread. A lane that fails is not used again. */
  void write(Converted chunk) {
    free.acquireUninterruptibly();
    try {
      Lane lane = idle.poll();
      if (lane == null) {
        Transaction transaction = session.begin();
        opened.add(transaction);
        lane = new Lane(transaction, transaction.writer(table, columns, List.of()), new Pace());
      }
      Sifter.write(chunk, lane.writer(), columns, lane.pace());
      idle.add(lane);
    } finally {
      free.release();
    }
  }

  /** The rows are in the hidden table for good, but none of the job counts as committed. */
  void commit() {
    for (Lane lane : idle) {
      lane.writer().finish();
      lane.transaction().commit(new Checkpoint(0, false));
    }
  }

  @Override
  public void close() {
    opened.forEach(Transaction::close);
  }
}
