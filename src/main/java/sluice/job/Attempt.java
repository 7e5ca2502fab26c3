package sluice.job;

import org.jspecify.annotations.Nullable;
import sluice.load.Load;

/** A load that this node is running, and the means to stop it from another thread. */
final class Attempt {
  private final JobRow job;
  private final StoredJournal journal;
  private @Nullable Load load;
  private @Nullable Failure stoppedFor;

  Attempt(JobRow job, StoredJournal journal) {
    this.job = job;
    this.journal = journal;
  }

  JobRow job() {
    return job;
  }

  StoredJournal journal() {
    return journal;
  }

  void run(Load next) {
    synchronized (this) {
      load = next;
      if (stoppedFor != null) {
        next.stop();
      }
    }
    next.run();
  }

  /** Stops the load without waiting for it. The first reason stands. */
  synchronized void stop(Failure why, Workers workers) {
    if (stoppedFor == null) {
      stoppedFor = why;
      if (load != null) {
        workers.execute(load::stop);
      }
    }
  }

  synchronized @Nullable Failure stoppedFor() {
    return stoppedFor;
  }
}
