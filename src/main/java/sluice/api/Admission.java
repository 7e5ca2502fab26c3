package sluice.api;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import sluice.catalog.Schemas;
import sluice.catalog.Statements;
import sluice.job.Intake;
import sluice.job.Jobs;
import sluice.job.Submission;
import sluice.job.Work;
import sluice.schema.Reference;
import sluice.schema.SluiceException;
import sluice.schema.TableSchema;
import sluice.target.TableName;

/** Holds a job against its caller's role and limits: first its options, then what it would do. */
@Singleton
final class Admission {
  private final Sights sights;
  private final StoredFiles files;
  private final Schemas schemas;
  private final Statements statements;
  private final Intake intake;
  private final Jobs jobs;

  Admission(
      Sights sights,
      StoredFiles files,
      Schemas schemas,
      Statements statements,
      Intake intake,
      Jobs jobs) {
    this.sights = sights;
    this.files = files;
    this.schemas = schemas;
    this.statements = statements;
    this.intake = intake;
    this.jobs = jobs;
  }

  /**
   * Gives the options back if the caller sees all that they name. This comes before anything reads
   * them, whose refusals would tell of those things.
   */
  Map<String, List<String>> options(Caller caller, Map<String, List<String>> options) {
    if (caller.scope().limited()) {
      options.forEach((name, values) -> values.forEach(value -> option(caller, name, value)));
    }
    return options;
  }

  /** The job as the caller's, if it may start it. */
  Submission job(Caller caller, Submission job) {
    caller.mayStart(job);
    requireInside(caller.scope(), job);
    return job.by(caller.name());
  }

  /** A retry can load any cell of the job's file, so a caller with limits must have brought it. */
  void retry(Caller caller, UUID id) {
    Submission before = jobs.asked(id);
    caller.mayStart(before);
    if (caller.scope().limited() && !Objects.equals(caller.name(), before.startedBy())) {
      throw caller.scope().refusal("retry a job that another started");
    }
  }

  /** A preview changes nothing, so it takes no more than sight of its table. */
  void preview(Caller caller, Map<String, List<String>> options, @Nullable String fileName) {
    Scope scope = caller.scope();
    if (!scope.limited()) {
      return;
    }
    options(caller, options);
    Submission asked;
    try {
      asked = intake.check(options, fileName);
    } catch (SluiceException unnamed) {
      // Any other fault is thrown again. A file that names no table is shown without one.
      requireConnection(scope, intake.check(options, Intake.ANY_FILE_NAME).connection());
      return;
    }
    requireInside(scope, asked);
  }

  private void option(Caller caller, String name, String value) {
    Scope scope = caller.scope();
    switch (name.replaceFirst("^step\\.\\d+\\.", "")) {
      case "connection" -> requireConnection(scope, value);
      case JobRequest.FILE_ID -> files.requireOwn(caller, value);
      case "statement", "query" -> {
        if (statements.find(value).filter(scope::has).isEmpty()) {
          throw Statements.notFound(value);
        }
      }
      case "schema" -> {
        if (!value.stripLeading().startsWith("{")
            && !sights.schemas(scope).test(schemas.get(value))) {
          throw Schemas.notFound(value);
        }
      }
      default -> {}
    }
  }

  private void requireConnection(Scope scope, String connection) {
    if (!sights.connections(scope).contains(connection)) {
      throw scope.refusal("use the connection \"%s\"".formatted(connection));
    }
  }

  private void requireInside(Scope scope, Submission job) {
    requireConnection(scope, job.connection());
    job.work().statements().forEach(scope::require);
    if (!scope.limitsTables()) {
      return;
    }
    Reach reach = sights.reach(scope, job.connection());
    for (TableName table : job.tables()) {
      if (!reach.leadsInside(table)) {
        throw scope.refusal("use the table \"%s\"".formatted(table));
      }
    }
    for (TableName table : referred(job.work())) {
      if (!reach.refersInside(table)) {
        throw scope.refusal("send a schema that refers to the table \"%s\"".formatted(table));
      }
    }
  }

  /**
   * A foreign key would tell which values its table has, and hold on to them. Those of a stored
   * schema are the choice of an admin without limits.
   */
  private static List<TableName> referred(Work work) {
    return work.loads()
        .map(Work.Loading::schema)
        .filter(schema -> schema != null && schema.name() == null)
        .flatMap(schema -> TableSchema.read(schema.document()).foreignKeys().stream())
        .map(Reference::resource)
        .filter(Objects::nonNull)
        .map(TableName::parse)
        .toList();
  }
}
