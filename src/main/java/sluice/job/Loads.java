package sluice.job;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.UUID;
import sluice.catalog.Connections;
import sluice.csv.Source;
import sluice.file.StoredFile;
import sluice.file.Uploads;
import sluice.load.Journal;
import sluice.load.Load;
import sluice.load.LoadOptions;
import sluice.load.LoadRequest;
import sluice.load.Outcome;
import sluice.load.Upload;
import sluice.schema.TableSchema;

/** Turns a stored job into work on its target. */
@Singleton
final class Loads {
  private final Connections connections;
  private final Uploads uploads;
  private final Workers workers;

  Loads(Connections connections, Uploads uploads, Workers workers) {
    this.connections = connections;
    this.uploads = uploads;
    this.workers = workers;
  }

  Load prepare(JobRow job, Journal journal) {
    Submission asked = job.submission();
    LoadRequest request = request(job.id(), job.attempt(), job.createdAt(), job.file(), asked);
    return new Load(connections.target(asked.connection()), request, journal, workers);
  }

  LoadRequest request(UUID job, int attempt, Instant time, StoredFile file, Submission asked) {
    TableSchema schema =
        asked.schema() == null ? null : TableSchema.read(asked.schema().document());
    return new LoadRequest(
        job,
        attempt,
        time,
        upload(file),
        asked.table(),
        schema,
        LoadOptions.read(asked.options(), schema),
        asked.rejectsOf() == null ? null : asked.rejectsOf().plan());
  }

  /** Fences earlier attempts, clears up after them, and says what they committed. */
  Outcome settle(String connection, UUID job, int attempt) {
    return Load.settle(connections.target(connection), job, attempt);
  }

  private Upload upload(StoredFile file) {
    Source source =
        new Source() {
          @Override
          public InputStream open() throws IOException {
            return uploads.open(file);
          }

          @Override
          public long size() {
            return file.bytes();
          }
        };
    return new Upload(source, file.name() == null ? "" : file.name(), file.sha256());
  }
}
