package sluice.job;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import sluice.csv.Dialect;
import sluice.file.StoredFile;
import sluice.load.Commit;
import sluice.load.Mode;
import sluice.schema.FieldType;
import sluice.schema.Note;
import sluice.target.TableName;

/**
 * A job as callers see it.
 *
 * @param options as they were given, apart from {@code connection} and {@code schema}
 * @param rejectsOf the job whose fixed rejects this one loads
 * @param waiting what an unfinished job is waiting for
 */
public record Job(
    UUID id,
    JobState state,
    String connection,
    TableName table,
    Mode mode,
    Commit commit,
    boolean dryRun,
    StoredFile file,
    @Nullable JobSchema schema,
    Map<String, List<String>> options,
    @Nullable UUID rejectsOf,
    @Nullable Dialect dialect,
    List<Column> columns,
    Rows rows,
    Progress progress,
    List<Note> notes,
    @Nullable Failure failure,
    @Nullable String waiting,
    List<Attempt> attempts,
    Instant createdAt,
    @Nullable Instant startedAt,
    @Nullable Instant finishedAt,
    Links links) {

  /** A column that the job fills, and the header that it comes from, if any. */
  public record Column(@Nullable String source, String name, FieldType type) {}

  /** Counts of records. Only an upsert splits {@code loaded} into inserted and updated. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Rows(
      long read,
      long loaded,
      long rejected,
      long skipped,
      @Nullable Long inserted,
      @Nullable Long updated) {}

  /** How far the job is. Rate and time left are 0 while there is nothing to estimate them from. */
  public record Progress(int percent, long rowsPerSecond, long etaSeconds) {}

  /** One run of the job, and what ended it if it did not load. */
  public record Attempt(
      int number, Instant startedAt, @Nullable Instant finishedAt, @Nullable Failure failure) {}

  /** Where to read more. */
  public record Links(String self, String chunks, String errors, String rejects, String rows) {}
}
