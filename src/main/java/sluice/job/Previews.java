package sluice.job;

import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import sluice.catalog.Connections;
import sluice.file.StoredFile;
import sluice.load.LoadRequest;
import sluice.load.Sample;
import sluice.schema.SluiceException;
import sluice.target.Table;
import sluice.target.Target;

/** Answers what a job would do, without queueing one. */
@Singleton
public final class Previews {
  private final Submissions submissions;
  private final Connections connections;
  private final Loads loads;

  Previews(Submissions submissions, Connections connections, Loads loads) {
    this.submissions = submissions;
    this.connections = connections;
    this.loads = loads;
  }

  /** Takes a job's options, and the most rows to show. */
  public Preview of(StoredFile file, Map<String, List<String>> options, int limit) {
    List<SluiceException> problems = new ArrayList<>();
    Submission asked;
    try {
      asked = submissions.fresh(options, file.name());
    } catch (SluiceException e) {
      // Any other fault of the options is thrown again. The file can be shown without a table.
      asked = submissions.fresh(options, Intake.ANY_FILE_NAME);
      problems.add(e);
    }
    boolean named = problems.isEmpty();
    Target target = connections.target(asked.connection());
    Table table = named ? target.describe(asked.table()).orElse(null) : null;
    LoadRequest request = loads.request(UUID.randomUUID(), 0, Instant.now(), file, asked);
    Sample sample = Sample.of(request, table, target, limit);
    problems.addAll(sample.problems());
    return new Preview(
        file,
        sample.layout().dialect(),
        sample.layout().header(),
        sample.rows(),
        sample.whole(),
        asked.connection(),
        named ? asked.table() : null,
        table != null,
        sample.columns().stream().map(Job.Column::of).toList(),
        sample.mapping().keys(),
        sample.mapping().columns(),
        sample.schema(),
        sample.notes().stream().map(note -> note.given(options)).toList(),
        problems.stream().map(Failure::of).toList());
  }
}
