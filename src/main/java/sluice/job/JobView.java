package sluice.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;
import sluice.load.Mode;
import sluice.load.Plan;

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
        .map(JobView::read)
        .findOne()
        .orElseThrow(() -> JobRow.notFound(id));
  }

  static Job read(ResultSet row, StatementContext context) throws SQLException {
    JobRow job = JobRow.read(row, context);
    Submission asked = job.submission();
    Plan plan = job.plan();
    return new Job(
        job.id(),
        job.state(),
        asked.connection(),
        asked.table(),
        asked.mode(),
        asked.commit(),
        asked.dryRun(),
        job.file(),
        asked.schema(),
        asked.options(),
        asked.rejectsOf() == null ? null : asked.rejectsOf().job(),
        asked.startedBy(),
        plan == null ? null : plan.layout().dialect(),
        plan == null ? List.of() : plan.layout().header(),
        plan == null ? List.of() : plan.columns().stream().map(Job.Column::of).toList(),
        rows(job),
        progress(job),
        plan == null
            ? List.of()
            : plan.notes().stream().map(note -> note.given(asked.options())).toList(),
        job.state().ended() ? job.failure() : null,
        job.retry(),
        waiting(job),
        List.of(Columns.parse(row.getString("attempts"), Job.Attempt[].class)),
        job.createdAt(),
        job.startedAt(),
        job.finishedAt(),
        links(job));
  }

  private static Job.Rows rows(JobRow job) {
    Totals totals = job.totals();
    boolean upsert = job.submission().mode() == Mode.UPSERT;
    return new Job.Rows(
        totals.read(),
        job.loaded(),
        totals.rejected(),
        totals.skipped(),
        upsert ? job.loaded() - job.updated() : null,
        upsert ? job.updated() : null);
  }

  private static Job.Progress progress(JobRow job) {
    long rate = job.rowsPerSecond();
    if (job.state().loaded()) {
      return new Job.Progress(100, rate, 0);
    }
    double share = job.share();
    boolean moving = job.state() == JobState.RUNNING && share > 0 && rate > 0;
    double secondsLeft = moving ? job.totals().read() * (1 - share) / share / rate : 0;
    // The commit is still to come when the whole file has been read.
    return new Job.Progress(Math.min(99, (int) (share * 100)), rate, (long) Math.ceil(secondsLeft));
  }

  private static @Nullable String waiting(JobRow job) {
    if (job.behind() != null) {
      String shared = job.submission().oneWriter() ? "database, which has one writer" : "table";
      return "Job " + job.behind() + " is ahead of this one on the same " + shared + ".";
    }
    if (job.waiting() == null && job.state() == JobState.QUEUED && job.lane() == Lane.LARGE) {
      return "It starts as soon as there is memory for another large file.";
    }
    return job.waiting();
  }

  private static Job.Links links(JobRow job) {
    String self = "/v1/jobs/" + job.id();
    String rows =
        "/v1/connections/%s/tables/%s/rows"
            .formatted(
                segment(job.submission().connection()),
                segment(job.submission().table().toString()));
    return new Job.Links(
        self, self + "/events", self + "/chunks", self + "/errors", self + "/rejects", rows);
  }

  private static String segment(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
