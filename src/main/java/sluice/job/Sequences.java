package sluice.job;

import static sluice.job.Submissions.CONNECTION;
import static sluice.job.Submissions.invalid;

import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import sluice.catalog.Statement;
import sluice.file.StoredFile;
import sluice.file.Uploads;
import sluice.load.LoadOptions;
import sluice.load.Step;
import sluice.schema.Options;
import sluice.schema.SluiceException;
import sluice.target.TableName;

/** Checks a transaction's steps, alone or with a retry's changes. */
@Singleton
final class Sequences {
  private static final int MOST_STEPS = 100;
  private static final String FILE_ID = "fileId";
  private static final String DELETE_ROWS = "deleteRows";
  private static final String DRY_RUN = "dryRun";

  private final Submissions submissions;
  private final SavedSql saved;
  private final Uploads uploads;

  Sequences(Submissions submissions, SavedSql saved, Uploads uploads) {
    this.submissions = submissions;
    this.saved = saved;
    this.uploads = uploads;
  }

  /** What a retry puts before an option that is meant for one step. */
  static String prefix(int step) {
    return "step." + step + ".";
  }

  Submission fresh(Map<String, List<String>> given, List<Map<String, List<String>>> steps) {
    Options options = new Options(given);
    String connection =
        Objects.requireNonNullElse(options.text(CONNECTION), Submissions.DEFAULT_CONNECTION);
    Submission whole =
        submissions.on(connection, options.flag(DRY_RUN, false), new Work.Sequence(List.of()));
    options.refuseUnread();
    if (steps.isEmpty() || steps.size() > MOST_STEPS) {
      throw invalid("steps takes 1 to %d steps, not %d.".formatted(MOST_STEPS, steps.size()));
    }
    List<Work.Part> parts = new ArrayList<>();
    for (Map<String, List<String>> step : steps) {
      parts.add(numbered(parts.size() + 1, () -> step(connection, step)));
    }
    return whole.doing(new Work.Sequence(parts));
  }

  Submission retryOf(Submission before, Work.Sequence steps, Map<String, List<String>> changes) {
    Map<String, List<String>> rest = new HashMap<>(changes);
    rest.remove(DRY_RUN);
    List<Work.Part> parts = new ArrayList<>();
    for (Work.Part step : steps.steps()) {
      int number = parts.size() + 1;
      Map<String, List<String>> own = take(prefix(number), rest);
      parts.add(
          own.isEmpty() ? step : numbered(number, () -> changed(before.connection(), step, own)));
    }
    if (!rest.isEmpty()) {
      throw invalid(
          ("A transaction's retry takes dryRun, and the options of steps 1 to %d as in"
                  + " step.1.maxErrors=10, but not \"%s\".")
              .formatted(parts.size(), rest.keySet().iterator().next()));
    }
    boolean dryRun = new Options(changes).flag(DRY_RUN, before.dryRun());
    return submissions.on(before.connection(), dryRun, new Work.Sequence(parts));
  }

  private static Map<String, List<String>> take(String prefix, Map<String, List<String>> from) {
    Map<String, List<String>> taken = new HashMap<>();
    for (String name : List.copyOf(from.keySet())) {
      if (name.startsWith(prefix)) {
        taken.put(name.substring(prefix.length()), from.remove(name));
      }
    }
    return taken;
  }

  private Work.Part step(String connection, Map<String, List<String>> given) {
    refuseWhatIsNotAStepsOwn(given);
    Options options = new Options(given);
    String fileId = options.text(FILE_ID);
    if (fileId != null) {
      StoredFile file = file(fileId);
      Map<String, List<String>> load = new HashMap<>(given);
      load.remove(FILE_ID);
      load.put(CONNECTION, List.of(connection));
      return loading(submissions.fresh(load, file.name()), file);
    }
    String table = options.text(DELETE_ROWS);
    String statement = options.text(SavedSql.STATEMENT);
    if ((table == null) == (statement == null)) {
      throw invalid("A step needs one of fileId, deleteRows and statement.");
    }
    Work work =
        table != null
            ? new Work.Deletion(TableName.parse(table))
            : call(connection, saved.command(Objects.requireNonNull(statement)), Map.of(), options);
    options.refuseUnread();
    return new Work.Part(work, null);
  }

  private Work.Part changed(String connection, Work.Part step, Map<String, List<String>> changes) {
    refuseWhatIsNotAStepsOwn(changes);
    StoredFile file = step.file();
    if (step.work() instanceof Work.Loading load && file != null) {
      return loading(submissions.changed(connection, load, changes, file.name()), file);
    }
    Options options = new Options(changes);
    Work work = step.work();
    if (work instanceof Work.Call call) {
      String name = options.text(SavedSql.STATEMENT);
      Statement command = name == null ? call.command() : saved.command(name);
      work = call(connection, command, call.arguments(), options);
    }
    options.refuseUnread();
    return new Work.Part(work, null);
  }

  private static Work call(
      String connection,
      Statement command,
      Map<String, @Nullable String> earlier,
      Options options) {
    SavedSql.requireOn(connection, command);
    return new Work.Call(command, SavedSql.arguments(command, earlier, options));
  }

  private static Work.Part loading(Submission checked, StoredFile file) {
    Step.requireFitOptions(LoadOptions.read(((Work.Loading) checked.work()).options(), null));
    return new Work.Part(checked.work(), file);
  }

  private static void refuseWhatIsNotAStepsOwn(Map<String, List<String>> given) {
    for (String option : List.of(CONNECTION, DRY_RUN)) {
      if (given.containsKey(option)) {
        throw invalid(option + " is for the whole transaction. Move it out of the step.");
      }
    }
    if (given.containsKey(SavedSql.QUERY)) {
      throw invalid("A query cannot be a step's source. Copy its rows in a job of their own.");
    }
  }

  private StoredFile file(String id) {
    SluiceException missing =
        new SluiceException(
            "file-not-found", "No stored file has the fileId %s. Upload it again.".formatted(id));
    try {
      return uploads.find(UUID.fromString(id)).orElseThrow(() -> missing);
    } catch (IllegalArgumentException notAnId) {
      throw missing;
    }
  }

  private static Work.Part numbered(int step, Supplier<Work.Part> check) {
    try {
      return check.get();
    } catch (SluiceException e) {
      throw new SluiceException(e.code(), "Step " + step + ": " + e.getMessage(), e);
    }
  }
}
