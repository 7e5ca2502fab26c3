package sluice.job;

import io.smallrye.mutiny.Multi;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;
import sluice.schema.SluiceException;
import sluice.target.TableName;

/** Finds, awaits and cancels jobs, whichever node runs them. */
@Singleton
public final class Jobs {
  private static final UUID NEWEST = new UUID(-1, -1);
  private static final String ANY_TABLE = "where parent is null and id <= :from %s";

  /** A transaction is found through its steps. */
  private static final String ONE_TABLE =
      """
      where id in (
        select distinct coalesce(named.parent, named.id)
        from job named join job on job.id = coalesce(named.parent, named.id)
        where named.table_key = :table and coalesce(named.parent, named.id) <= :from %s
        order by 1 desc limit :limit)
      """;

  private final Jdbi state;
  private final Transitions transitions;
  private final Endings endings;
  private final Changes changes;

  Jobs(Jdbi state, Transitions transitions, Endings endings, Changes changes) {
    this.state = state;
    this.transitions = transitions;
    this.endings = endings;
    this.changes = changes;
  }

  public Job get(UUID id) {
    return state.withHandle(handle -> JobView.get(handle, id));
  }

  public static SluiceException notFound(UUID id) {
    return JobRow.notFound(id);
  }

  /** What the job was last asked to do. */
  public Submission asked(UUID id) {
    return state.withHandle(handle -> JobRow.get(handle, id)).submission();
  }

  public boolean isIn(Sight sight, UUID id) {
    String sql =
        "select from job where id = (select coalesce(parent, id) from job where id = :id)"
            + sight.conditions();
    return state.withHandle(
        handle ->
            query(handle, "select exists (" + sql + ")", sight)
                .bind("id", id)
                .mapTo(Boolean.class)
                .one());
  }

  private static Query query(Handle handle, String sql, @Nullable Sight sight) {
    Query query = handle.createQuery(sql);
    return sight == null ? query : sight.bind(query);
  }

  /** Newest first. */
  public Page<Job> list(JobFilter filter, @Nullable String cursor, int limit) {
    JobState inState = filter.state();
    String connection = filter.connection();
    UUID original = filter.rejectsOf();
    String starter = filter.startedBy();
    Sight sight = filter.sight();
    UUID from = Page.start(cursor, UUID::fromString, NEWEST);
    TableName name = filter.table() == null ? null : TableName.parse(filter.table());
    String namespace = name == null ? null : name.namespace();
    // Only the filters in use are in the statement, so that its cached plan uses their index.
    String filters =
        (inState == null ? "" : " and job.state = :state")
            + (connection == null ? "" : " and job.connection = :connection")
            + (namespace == null ? "" : " and named.namespace_key = :namespace")
            + (original == null ? "" : " and job.rejects_of = :original")
            + (starter == null ? "" : " and job.started_by = :starter")
            + (sight == null ? "" : sight.conditions());
    String sql =
        JobView.SELECT
            + (name == null ? ANY_TABLE : ONE_TABLE).formatted(filters)
            + " order by id desc limit :limit";
    List<Job> found =
        state.withHandle(
            handle ->
                query(handle, sql, sight)
                    .bind("from", from)
                    .bind("state", inState == null ? null : inState.code())
                    .bind("connection", connection == null ? null : Columns.text(connection))
                    .bind("table", name == null ? null : Submission.key(name.name()))
                    .bind("namespace", Submission.key(namespace))
                    .bind("original", original)
                    .bind("starter", starter == null ? null : Columns.text(starter))
                    .bind("limit", limit + 1L)
                    .map(JobView.reader(handle))
                    .list());
    return Page.of(found, limit, job -> job, job -> job.id().toString());
  }

  /** The job once it has ended, or as it is at the limit. No thread waits meanwhile. */
  public CompletionStage<Job> await(UUID id, Duration limit) {
    return endings.await(id, limit, () -> get(id));
  }

  /** The job as it is now, then on each change until it ends. No thread waits meanwhile. */
  public Multi<Job> follow(UUID id) {
    return changes.from(get(id));
  }

  /**
   * Ends a queued job at once. A running one is stopped by its node, and ends as loaded if its
   * commit wins the race.
   */
  public Job cancel(UUID id) {
    state.withHandle(handle -> JobRow.get(handle, id)).requireWhole();
    if (!transitions.cancel(id)) {
      throw new SluiceException(
          "job-ended",
          "Job %s has already ended, in the state %s.".formatted(id, get(id).state().code()));
    }
    return get(id);
  }
}
