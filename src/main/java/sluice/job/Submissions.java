package sluice.job;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import sluice.catalog.Connections;
import sluice.catalog.Schemas;
import sluice.catalog.StoredSchema;
import sluice.load.LoadOptions;
import sluice.load.Mode;
import sluice.load.Plan;
import sluice.schema.Options;
import sluice.schema.SluiceException;
import sluice.schema.TableSchema;

/** Checks a request's options, alone or as changes to an earlier job's. */
@Singleton
final class Submissions {
  private static final String CONNECTION = "connection";
  private static final String SCHEMA = "schema";

  private final Connections connections;
  private final Schemas schemas;

  Submissions(Connections connections, Schemas schemas) {
    this.connections = connections;
    this.schemas = schemas;
  }

  Submission fresh(Map<String, List<String>> given, @Nullable String fileName) {
    return check(new Base("default", null, Map.of(), null), given, fileName);
  }

  Submission rejectsOf(JobRow job, Map<String, List<String>> changes) {
    Plan plan = job.plan();
    if (!job.state().ended() || plan == null || job.totals().rejected() == 0) {
      throw new SluiceException(
          "job-has-no-rejects",
          job.state().ended()
              ? "Job %s rejected no rows. Load the file as a new job.".formatted(job.id())
              : "Job %s has not ended. Wait for it, then send its rejects.".formatted(job.id()));
    }
    Submission first = job.submission();
    if (!first.dryRun() && !job.state().loaded() && job.committedChunks() == 0) {
      throw new SluiceException(
          "job-not-loaded",
          ("Job %s loaded no rows, so its rejects alone would leave out the good ones. Retry it with"
                  + " a higher maxErrors, or fix the whole file and load that.")
              .formatted(job.id()));
    }
    Map<String, List<String>> options = new TreeMap<>(LoadOptions.forRejects(first.options()));
    options.put("table", List.of(first.table().toString()));
    Submission.Original original = new Submission.Original(job.id(), plan, first.dryRun());
    return check(new Base(first.connection(), first.schema(), options, original), changes, null);
  }

  Submission retryOf(JobRow job, Map<String, List<String>> changes) {
    Submission before = job.submission();
    if (job.retry() == null) {
      throw new SluiceException(
          "job-not-retryable",
          "Job %s is in the state %s. Only a failed or cancelled job, or a dry run that has ended, can be retried."
              .formatted(job.id(), job.state().code()));
    }
    Base base =
        new Base(before.connection(), before.schema(), before.options(), before.rejectsOf());
    Submission after = check(base, changes, job.file().name());
    if (job.committedChunks() > 0) {
      for (String option : changes.keySet()) {
        if (differs(option, before, after) && !LoadOptions.mayChangeAfterCommit(option)) {
          throw new SluiceException(
              "invalid-option",
              "%s cannot change, because this job has already committed part of its file. Retry without it."
                  .formatted(option));
        }
      }
    }
    return after.by(before.startedBy());
  }

  private static boolean differs(String option, Submission before, Submission after) {
    return switch (option) {
      case CONNECTION -> !before.connection().equals(after.connection());
      case SCHEMA -> !Objects.equals(before.schema(), after.schema());
      default -> !Objects.equals(before.options().get(option), after.options().get(option));
    };
  }

  private Submission check(Base base, Map<String, List<String>> given, @Nullable String fileName) {
    Options own = new Options(given);
    String named = own.text(CONNECTION);
    String connection = named == null ? base.connection() : named;
    boolean oneWriter = connections.target(connection).hasOneWriter();
    String reference = own.text(SCHEMA);
    JobSchema schema = reference == null ? base.schema() : schema(reference);

    Map<String, List<String>> options = new TreeMap<>(base.options());
    options.putAll(given);
    options.remove(CONNECTION);
    options.remove(SCHEMA);
    LoadOptions load =
        LoadOptions.read(options, schema == null ? null : TableSchema.read(schema.document()));
    if (base.rejectsOf() != null) {
      checkRejects(base.rejectsOf(), load);
    }
    return new Submission(
        connection,
        oneWriter,
        load.tableFor(fileName),
        load.mode(),
        load.commit(),
        load.dryRun(),
        schema,
        options,
        base.rejectsOf(),
        null);
  }

  /** Rejects join the rows that did load, and never stand in for them. */
  private static void checkRejects(Submission.Original original, LoadOptions load) {
    if (load.mode() == Mode.REPLACE) {
      throw new SluiceException(
          "invalid-option",
          "mode=replace would leave only the rejects in the table. Use mode=append or upsert.");
    }
    if (original.dryRun() && !load.dryRun()) {
      throw new SluiceException(
          "job-not-loaded",
          ("Job %s was a dry run, so its rejects alone would leave out the good rows. Retry it with"
                  + " dryRun=false, then send its rejects.")
              .formatted(original.job()));
    }
  }

  private JobSchema schema(String given) {
    if (given.stripLeading().startsWith("{")) {
      // This says where a document that is not JSON goes wrong.
      TableSchema.read(given);
      return new JobSchema(null, null, Columns.parse(given, JsonNode.class));
    }
    StoredSchema stored = schemas.get(given);
    return new JobSchema(stored.name(), stored.version(), stored.document());
  }

  /** What holds unless the request says otherwise. */
  private record Base(
      String connection,
      @Nullable JobSchema schema,
      Map<String, List<String>> options,
      Submission.@Nullable Original rejectsOf) {}
}
