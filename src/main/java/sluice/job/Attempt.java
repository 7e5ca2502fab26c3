package sluice.job;

import java.util.List;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** A job that this node is running, and the means to stop it from another thread. */
final class Attempt {
  private final JobRow job;
  private final List<JobRow> steps;
  private final StoredSteps journals;
  private @Nullable Runnable stopper;
  private @Nullable Failure stoppedFor;

  Attempt(Jdbi state, JobRow job) {
    this.job = job;
    // If a later attempt has begun, its steps must not be written in its name.
    steps = job.isTransaction() ? state.withHandle(job::steps) : List.of();
    if (steps.stream().anyMatch(step -> step.attempt() != job.attempt())) {
      throw new LostJournal();
    }
    journals =
        new StoredSteps(
            new StoredJournal(state, job),
            steps.stream().map(step -> new StoredJournal(state, step)).toList());
  }

  JobRow job() {
    return job;
  }

  List<JobRow> steps() {
    return steps;
  }

  StoredJournal journal() {
    return journals.whole();
  }

  StoredSteps journals() {
    return journals;
  }

  /** Comes before each part of the work, with what makes that part throw soon. */
  synchronized void stopsBy(Runnable stop) {
    stopper = stop;
    if (stoppedFor != null) {
      stop.run();
    }
  }

  /** Stops the work without waiting for it. The first reason stands. */
  synchronized void stop(Failure why, Workers workers) {
    if (stoppedFor == null) {
      stoppedFor = why;
      if (stopper != null) {
        workers.execute(stopper);
      }
    }
  }

  synchronized @Nullable Failure stoppedFor() {
    return stoppedFor;
  }
}
