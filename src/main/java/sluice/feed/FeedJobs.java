package sluice.feed;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.jdbi.v3.core.Jdbi;
import sluice.file.Arrival;
import sluice.file.StoredFile;
import sluice.file.Uploads;
import sluice.job.Failure;
import sluice.job.Intake;
import sluice.job.Job;
import sluice.job.Jobs;
import sluice.job.Submission;
import sluice.job.Work;

/** Starts a feed's jobs, at most one under each key, and waits for their ends. */
@Singleton
final class FeedJobs {
  private static final Duration WAIT = Duration.ofMinutes(1);

  private final Jdbi state;
  private final Intake intake;
  private final Jobs jobs;
  private final Uploads uploads;

  FeedJobs(Jdbi state, Intake intake, Jobs jobs, Uploads uploads) {
    this.state = state;
    this.intake = intake;
    this.jobs = jobs;
    this.uploads = uploads;
  }

  Submission check(Feed feed, String fileName) {
    return intake.check(feed.options(), fileName).by(feed.starter());
  }

  UUID start(Submission submission, Arrival file, String key) {
    return intake.accept(submission, file, "feed:" + key).id();
  }

  /**
   * Queues a failed job again if this is its file, and says whether it could. A new job would store
   * the file once more at each run, and would not resume after the committed chunks.
   */
  boolean retry(Feed feed, Submission load, Job failed, StoredFile file) {
    StoredFile before = fileOf(failed);
    boolean resumes = failed.retry() == Job.Retry.RESUME;
    // What a caller has changed in a retry would stay.
    boolean asAsked = failed.options().equals(((Work.Loading) load.work()).options());
    if (!before.sha256().equals(file.sha256())
        || uploads.find(before.id()).isEmpty()
        || failed.state().loaded()
        || failedWith(failed, "rows-gone")
        || !(resumes || asAsked)) {
      return false;
    }
    // Naming a schema or a command again takes its latest version, which a resumed job cannot.
    intake.retry(failed.id(), resumes ? Map.of() : feed.options());
    return true;
  }

  static boolean failedWith(Job job, String code) {
    Failure failure = job.failure();
    return failure != null && failure.code().equals(code);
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
