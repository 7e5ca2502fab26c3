package sluice.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jspecify.annotations.Nullable;
import sluice.load.Commit;
import sluice.load.Plan;
import sluice.target.TableName;

/** Makes the job that callers see from what is stored. */
final class JobView {
  static final String SELECT =
      """
      select job.*, (
        select coalesce(json_agg(json_build_object(
          'number', a.number, 'startedAt', a.started_at, 'finishedAt', a.finished_at,
          'failure', case when a.failure_code is not null
            then json_build_object('code', a.failure_code, 'message', a.failure_message) end)
          order by a.number), '[]')
        from attempt a where a.job = job.id) as attempts
      from job
      """;

  private JobView() {}

  static Job get(Handle handle, UUID id) {
    return handle
        .select(SELECT + "where id = ?", id)
        .map(reader(handle))
        .findOne()
        .orElseThrow(() -> JobRow.notFound(id));
  }

  /** Reads the rows of {@link #SELECT}, and through the handle a transaction's steps. */
  static RowMapper<Job> reader(Handle handle) {
    return (row, context) -> {
      JobRow job = JobRow.read(row, context);
      Job.Attempt[] attempts = Columns.parse(row.getString("attempts"), Job.Attempt[].class);
      return of(job, job.steps(handle), List.of(attempts), row.getString("retried_by"));
    };
  }

  /** A step as its transaction shows it. */
  static Job of(JobRow step) {
    return of(step, List.of(), List.of(), null);
  }

  private static Job of(
      JobRow job, List<JobRow> steps, List<Job.Attempt> attempts, @Nullable String retriedBy) {
    Submission asked = job.submission();
    Work work = asked.work();
    Work.Loading load = work instanceof Work.Loading loading ? loading : null;
    Origin from = load == null ? null : load.from();
    Map<String, List<String>> options = load == null ? Map.of() : load.options();
    Plan plan = job.plan();
    Counts counts = Counts.of(job, steps);
    Failure failure = failure(job, steps);
    return new Job(
        job.id(),
        work.kind(),
        work.title(job.file()),
        job.state(),
        asked.connection(),
        asked.table(),
        statement(job),
        load == null || asked.table() == null ? null : load.mode(),
        load == null ? Commit.JOB : load.commit(),
        asked.dryRun(),
        job.file(),
        from instanceof Origin.Query query ? Job.Source.of(query) : null,
        load == null ? null : load.schema(),
        options,
        from instanceof Origin.Rejects rejects ? rejects.job() : null,
        job.parent(),
        asked.startedBy(),
        retriedBy,
        plan == null ? null : plan.layout().dialect(),
        plan == null ? List.of() : plan.layout().header(),
        plan == null ? List.of() : plan.columns().stream().map(Job.Column::of).toList(),
        counts.rows(),
        counts.progress(),
        IntStream.range(0, steps.size())
            .mapToObj(i -> JobStep.of(i + 1, steps.get(i), job, failure))
            .toList(),
        plan == null ? List.of() : plan.notes().stream().map(note -> note.given(options)).toList(),
        failure,
        job.retry(),
        waiting(job),
        attempts,
        job.createdAt(),
        job.startedAt(),
        job.finishedAt(),
        links(job));
  }

  private static @Nullable Failure failure(JobRow job, List<JobRow> steps) {
    Failure failure = job.state().ended() ? job.failure() : null;
    if (failure == null || job.state() != JobState.FAILED) {
      return failure;
    }
    if (job.parent() != null) {
      return job.phase() == Phase.RUNNING ? failure : Failure.TRANSACTION_FAILED;
    }
    int culprit = steps.stream().map(JobRow::phase).toList().indexOf(Phase.RUNNING);
    if (culprit < 0) {
      return failure;
    }
    JobRow step = steps.get(culprit);
    return failure.inStep(culprit + 1, step.submission().work().title(step.file()));
  }

  private static @Nullable String statement(JobRow job) {
    Destination first = job.submission().work().destinations().get(0);
    return !job.isTransaction() && first instanceof Destination.Command ? first.label() : null;
  }

  private static @Nullable String waiting(JobRow job) {
    Submission asked = job.submission();
    if (job.behind() != null) {
      String named = asked.tables().isEmpty() ? "command" : "table";
      String shared = asked.oneWriter() ? "database, which has one writer" : named;
      return "Job " + job.behind() + " is ahead of this one on the same " + shared + ".";
    }
    if (job.waiting() != null || job.parent() != null) {
      return job.waiting();
    }
    if (job.state() == JobState.QUEUED && job.lane() == Lane.LARGE) {
      return "It starts as soon as there is memory for another large file.";
    }
    boolean fetching = asked.work().kind() == Job.Kind.COPY && job.file() == null;
    return fetching && job.state() == JobState.RUNNING ? "It is reading its query's rows." : null;
  }

  private static Job.Links links(JobRow job) {
    String self = "/v1/jobs/" + job.id();
    boolean reports = job.submission().work() instanceof Work.Loading && !job.reportsRemoved();
    TableName table = job.submission().table();
    return new Job.Links(
        self,
        self + "/events",
        reports ? self + "/chunks" : null,
        reports ? self + "/errors" : null,
        reports ? self + "/rejects" : null,
        table == null
            ? null
            : "/v1/connections/%s/tables/%s/rows"
                .formatted(segment(job.submission().connection()), segment(table.toString())));
  }

  private static String segment(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
