package sluice.job;

import com.fasterxml.uuid.Generators;
import com.fasterxml.uuid.NoArgGenerator;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.HandleCallback;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.Update;
import org.jspecify.annotations.Nullable;
import sluice.file.Arrival;
import sluice.file.StoredFile;
import sluice.file.Uploads;
import sluice.schema.SluiceException;

/** Puts jobs in the queue. A job is durable when a method here returns it. */
@Singleton
public final class Intake {
  /** Stands in for a file's name, which can give the table's, to check the other options. */
  public static final String ANY_FILE_NAME = "file.csv";

  private static final int LONGEST_KEY = 255;
  private static final NoArgGenerator IDS = Generators.timeBasedEpochGenerator();

  private final Jdbi state;
  private final Submissions submissions;
  private final Uploads uploads;
  private final Lanes lanes;

  Intake(Jdbi state, Submissions submissions, Uploads uploads, Lanes lanes) {
    this.state = state;
    this.submissions = submissions;
    this.uploads = uploads;
    this.lanes = lanes;
  }

  /**
   * Checks a request before its file is read.
   *
   * @param options with {@code schema} either a stored schema's name or a JSON document
   */
  public Submission check(Map<String, List<String>> options, @Nullable String fileName) {
    return submissions.fresh(options, fileName);
  }

  /** Checks a request to load another job's rejects, now fixed, the way that job did. */
  public Submission checkRejects(UUID original, Map<String, List<String>> changedOptions) {
    JobRow job = state.withHandle(handle -> JobRow.get(handle, original));
    return submissions.rejectsOf(job, changedOptions);
  }

  public static void requireBytes(StoredFile file) {
    if (file.bytes() == 0) {
      throw new SluiceException("empty-file", "The file is empty: it has no bytes.");
    }
  }

  /** Queues a job and keeps its file, unless the key has been used: then that job comes back. */
  public Job accept(Submission submission, Arrival arrival, @Nullable String idempotencyKey) {
    return accept(submission, arrival.file(), arrival, idempotencyKey);
  }

  /** Queues a job for a file that was stored before. */
  public Job accept(Submission submission, StoredFile file, @Nullable String idempotencyKey) {
    return accept(submission, file, null, idempotencyKey);
  }

  private Job accept(
      Submission submission, StoredFile file, @Nullable Arrival arrival, @Nullable String key) {
    requireBytes(file);
    if (key != null && (key.isBlank() || key.length() > LONGEST_KEY || key.contains("\0"))) {
      throw new SluiceException(
          "invalid-option", "Idempotency-Key takes 1 to " + LONGEST_KEY + " characters.");
    }
    return queue(
        transaction -> {
          TableQueue.lock(transaction, submission);
          if (arrival == null) {
            hold(transaction, file);
          }
          UUID id = IDS.generate();
          Submission.Original original = submission.rejectsOf();
          // A racing insert of the same key makes this one wait for it, and then do nothing.
          int added =
              describe(
                      transaction.createUpdate(
                          """
                          insert into job (id, file, held_file, lane, submission, connection,
                            namespace_key, table_key, queue, idempotency_key, first_request, created_at,
                            rejects_of)
                          values (:id, cast(:file as json), :held, :lane, cast(:submission as json),
                            :connection, :namespace, :table, :queue, :key, :request, :now,
                            cast(:rejectsOf as uuid))
                          on conflict (idempotency_key) where idempotency_key is not null do nothing
                          """),
                      submission,
                      file)
                  .bind("id", id)
                  .bind("file", Columns.json(file))
                  .bind("lane", Lane.of(file, uploads).task())
                  .bind("key", key)
                  .bind("rejectsOf", original == null ? null : original.job().toString())
                  .bind("request", key == null ? null : request(submission, file))
                  .bind("now", Columns.now())
                  .execute();
          if (added == 0) {
            return new Queued(repeated(transaction, key, request(submission, file)), Set.of());
          }
          Queued queued = lineUp(transaction, id);
          if (arrival != null) {
            arrival.keep(transaction);
          }
          return queued;
        });
  }

  /** Queues a failed, cancelled or dry-run job again, at the back of its table's queue. */
  public Job retry(UUID id, Map<String, List<String>> changedOptions) {
    JobRow job = state.withHandle(handle -> JobRow.get(handle, id));
    Submission submission = submissions.retryOf(job, changedOptions);
    return queue(
        transaction -> {
          TableQueue.lock(transaction, submission);
          hold(transaction, job.file());
          int queued =
              describe(
                      transaction.createUpdate(
                          """
                          update job set state = 'queued', turn = nextval('job_turn'), tries = 0,
                            held_file = :held, submission = cast(:submission as json),
                            connection = :connection, namespace_key = :namespace, table_key = :table,
                            queue = :queue,
                            plan = case when committed_chunks > 0 then plan end,
                            share = case when committed_chunks > 0 then share else 0 end,
                            rows_per_second = 0, failure_code = null, failure_message = null,
                            failure_suggestions = default,
                            started_at = null, finished_at = null
                          where id = :id and turn = :turn
                          """),
                      submission,
                      job.file())
                  .bind("id", id)
                  .bind("turn", job.turn())
                  .execute();
          if (queued == 0) {
            throw new SluiceException(
                "job-not-retryable", "Another request has just retried job " + id + ".");
          }
          Chunks.keepOnly(transaction, id, job.committedChunks());
          return lineUp(transaction, id);
        });
  }

  private Job queue(HandleCallback<Queued, RuntimeException> work) {
    Queued queued = state.inTransaction(work);
    lanes.wake(queued.tasks());
    return queued.job();
  }

  private static Queued lineUp(Handle transaction, UUID id) {
    Set<String> tasks = TableQueue.advance(transaction, id);
    return new Queued(JobView.get(transaction, id), tasks);
  }

  private static Update describe(Update job, Submission submission, StoredFile file) {
    return job.bind("held", file.id())
        .bind("submission", Columns.json(submission))
        .bind("connection", submission.connection())
        .bind("queue", submission.queue())
        .bind("namespace", Submission.key(submission.table().namespace()))
        .bind("table", Submission.key(submission.table().name()));
  }

  /** Keeps a stored file from being deleted until the job's own row does. */
  private static void hold(Handle transaction, StoredFile file) {
    if (transaction
        .select("select 1 from stored_file where id = ? for key share", file.id())
        .mapTo(Integer.class)
        .findOne()
        .isEmpty()) {
      throw new SluiceException(
          "file-not-found", "File " + file.id() + " has been deleted. Upload it again.");
    }
  }

  /** What a repeat must equal. A stored schema may have gained a version in between. */
  private static String request(Submission submission, StoredFile file) {
    JobSchema schema = submission.schema();
    Submission.Original original = submission.rejectsOf();
    return Columns.json(
        Arrays.asList(
            file.sha256(),
            submission.connection(),
            submission.table(),
            submission.options(),
            schema == null || schema.name() == null ? schema : schema.name(),
            original == null ? null : original.job()));
  }

  private static Job repeated(Handle transaction, @Nullable String key, String request) {
    return transaction
        .createQuery(JobView.SELECT + "where idempotency_key = :key and first_request = :request")
        .bind("key", key)
        .bind("request", request)
        .map(JobView::read)
        .findOne()
        .orElseThrow(
            () ->
                new SluiceException(
                    "idempotency-key-reused",
                    "This Idempotency-Key was first sent with another file or other options."
                        + " Use a new key for a new job."));
  }

  private record Queued(Job job, Set<String> tasks) {}
}
