package sluice.feed;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.jdbi.v3.core.Jdbi;
import sluice.file.Arrival;
import sluice.file.StoredFile;
import sluice.job.Intake;
import sluice.job.Job;
import sluice.job.Jobs;
import sluice.job.Submission;

/** Starts a feed's jobs, at most one under each key, and waits for their ends. */
@Singleton
final class FeedJobs {
  private static final Duration WAIT = Duration.ofMinutes(1);

  private final Jdbi state;
  private final Intake intake;
  private final Jobs jobs;

  FeedJobs(Jdbi state, Intake intake, Jobs jobs) {
    this.state = state;
    this.intake = intake;
    this.jobs = jobs;
  }

  Submission check(Feed feed, String fileName) {
    return intake.check(feed.options(), fileName).by(feed.starter());
  }

  UUID start(Submission submission, Arrival file, String key) {
    return intake.accept(submission, file, "feed:" + key).id();
  }

  /** The job that an earlier run started under this key. */
  Optional<UUID> find(String key) {
    return state.withHandle(
        handle ->
            handle
                .select("select id from job where idempotency_key = ?", "feed:" + key)
                .mapTo(UUID.class)
                .findOne());
  }

  /** Every job of a feed has a file. */
  static StoredFile fileOf(Job job) {
    return requireNonNull(job.file());
  }

  Job ended(UUID id) throws InterruptedException {
    try {
      Job job;
      do {
        job = jobs.await(id, WAIT).toCompletableFuture().get();
      } while (!job.state().ended());
      return job;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }
}
