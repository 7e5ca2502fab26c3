package sluice.job;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import sluice.catalog.Connections;
import sluice.catalog.Schemas;
import sluice.catalog.Statement;
import sluice.catalog.StoredSchema;
import sluice.load.Command;
import sluice.load.LoadOptions;
import sluice.load.Mode;
import sluice.load.Plan;
import sluice.schema.JsonLimits;
import sluice.schema.Options;
import sluice.schema.SluiceException;
import sluice.schema.TableSchema;

/** Checks a load's options, alone or as changes to an earlier job's. */
@Singleton
final class Submissions {
  static final String CONNECTION = "connection";
  static final String DEFAULT_CONNECTION = "default";
  private static final String SCHEMA = "schema";
  private static final String TABLE = "table";

  private final Connections connections;
  private final Schemas schemas;
  private final SavedSql saved;
  private final JsonLimits json;

  Submissions(Connections connections, Schemas schemas, SavedSql saved, LimitSettings limits) {
    this.connections = connections;
    this.schemas = schemas;
    this.saved = saved;
    json = limits.forJson();
  }

  Submission fresh(Map<String, List<String>> given, @Nullable String fileName) {
    return check(new Base(null, new Origin.Sent(), null, null, Map.of()), given, fileName);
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
    Work.Loading load = CopyFormat.applied(job.loading());
    Map<String, List<String>> options = new TreeMap<>(LoadOptions.forRejects(load.options()));
    if (load.into() instanceof Destination.Table table) {
      options.put(TABLE, List.of(table.label()));
    }
    Origin original = new Origin.Rejects(job.id(), plan, first.dryRun());
    Base base = new Base(first.connection(), original, command(load), load.schema(), options);
    return check(base, changes, null);
  }

  Submission retryOf(JobRow job, Map<String, List<String>> changes) {
    Submission before = job.submission();
    String fileName = job.file() == null ? null : job.file().name();
    Submission after = changed(before.connection(), job.loading(), changes, fileName);
    if (job.committedChunks() > 0) {
      for (String option : changes.keySet()) {
        if (differs(option, before, after) && !LoadOptions.mayChangeAfterCommit(option)) {
          throw invalid(
              "%s cannot change, because this job has already committed part of its file. Retry without it."
                  .formatted(option));
        }
      }
    }
    return after;
  }

  Submission changed(
      String connection,
      Work.Loading load,
      Map<String, List<String>> changes,
      @Nullable String fileName) {
    Base base = new Base(connection, load.from(), command(load), load.schema(), load.options());
    return check(base, changes, fileName);
  }

  Submission on(String connection, boolean dryRun, Work work) {
    return new Submission(
        connection, connections.target(connection).hasOneWriter(), dryRun, work, null);
  }

  static SluiceException invalid(String message) {
    return new SluiceException("invalid-option", message);
  }

  private static @Nullable Statement command(Work.Loading load) {
    return load.into() instanceof Destination.Command command ? command.saved() : null;
  }

  private static boolean differs(String option, Submission before, Submission after) {
    Work.Loading old = (Work.Loading) before.work();
    Work.Loading now = (Work.Loading) after.work();
    if (SavedSql.namesOrigin(option)) {
      return !old.from().equals(now.from());
    }
    return switch (option) {
      case CONNECTION -> !before.connection().equals(after.connection());
      case SCHEMA -> !Objects.equals(old.schema(), now.schema());
      case SavedSql.STATEMENT -> !old.into().equals(now.into());
      default -> !Objects.equals(old.options().get(option), now.options().get(option));
    };
  }

  private Submission check(Base base, Map<String, List<String>> given, @Nullable String fileName) {
    for (String name : List.of(SCHEMA, "mapping")) {
      given.getOrDefault(name, List.of()).forEach(text -> json.check(text, "The " + name));
    }
    Options own = new Options(given);
    Origin from = saved.origin(base.from(), own, base.connection() == null);
    String statement = own.text(SavedSql.STATEMENT);
    Statement command = statement == null ? base.command() : saved.command(statement);
    String named = own.text(CONNECTION);
    String connection = named == null ? base.connection() : named;
    if (connection == null) {
      connection = command == null ? DEFAULT_CONNECTION : command.connection();
    }
    String reference = own.text(SCHEMA);
    JobSchema schema = reference == null ? base.schema() : schema(reference);

    Map<String, List<String>> options = new TreeMap<>(base.options());
    options.putAll(given);
    options.keySet().removeAll(List.of(CONNECTION, SCHEMA, SavedSql.STATEMENT));
    if (from instanceof Origin.Query) {
      options.keySet().removeIf(SavedSql::namesOrigin);
    }
    TableSchema declared = schema == null ? null : TableSchema.read(schema.document());
    LoadOptions load = LoadOptions.read(options, declared);
    if (from instanceof Origin.Rejects original) {
      checkRejects(original, load);
    } else if (from instanceof Origin.Query) {
      CopyFormat.check(schema == null ? options.keySet() : Set.of(SCHEMA));
    }

    Destination into;
    if (command == null) {
      String source = from instanceof Origin.Query query ? CopyFormat.fileName(query) : fileName;
      into = new Destination.Table(load.tableFor(source));
    } else if (options.containsKey(TABLE)) {
      throw invalid("Send either table or statement, not both: the records go to one of them.");
    } else {
      SavedSql.requireOn(connection, command);
      Command.requireFit(command.toSql(), load, declared);
      into = new Destination.Command(command);
    }
    Work work = new Work.Loading(from, into, load.mode(), load.commit(), schema, options);
    return on(connection, load.dryRun(), work);
  }

  /** Rejects join the rows that did load, and never stand in for them. */
  private static void checkRejects(Origin.Rejects original, LoadOptions load) {
    if (load.mode() == Mode.REPLACE) {
      throw invalid(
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

  /**
   * What holds unless the request says otherwise.
   *
   * @param connection absent if there is no earlier job
   */
  private record Base(
      @Nullable String connection,
      Origin from,
      @Nullable Statement command,
      @Nullable JobSchema schema,
      Map<String, List<String>> options) {}
}
