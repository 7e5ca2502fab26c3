package sluice.job;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import sluice.load.Commit;
import sluice.load.Mode;
import sluice.load.Plan;
import sluice.target.TableName;

/**
 * What a job is asked to do with its file, checked as far as it can be without the file and the
 * table.
 *
 * @param oneWriter whether the connection takes one job at a time, whatever its table
 * @param options as they were given, apart from {@code connection} and {@code schema}
 * @param startedBy such as {@code feed:prices}; no request can set it
 */
public record Submission(
    String connection,
    boolean oneWriter,
    TableName table,
    Mode mode,
    Commit commit,
    boolean dryRun,
    @Nullable JobSchema schema,
    Map<String, List<String>> options,
    @Nullable Original rejectsOf,
    @Nullable String startedBy) {

  /** The job whose rejects these are. Its plan is copied, since a retry would forget it. */
  public record Original(UUID job, Plan plan, boolean dryRun) {}

  /** The same, on behalf of a starter such as {@code feed:prices}. */
  public Submission by(@Nullable String starter) {
    return new Submission(
        connection, oneWriter, table, mode, commit, dryRun, schema, options, rejectsOf, starter);
  }

  /** Which of its connection's queues the job joins. No table's name is empty. */
  String queue() {
    return oneWriter ? "" : table.name().toLowerCase(Locale.ROOT);
  }

  /** A table's name or namespace as the queue and the job list compare it. */
  static @Nullable String key(@Nullable String name) {
    return name == null ? null : name.toLowerCase(Locale.ROOT);
  }
}
