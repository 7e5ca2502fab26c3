package sluice.job;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import sluice.file.StoredFile;
import sluice.load.LoadOptions;
import sluice.load.LoadRequest;
import sluice.load.Upload;
import sluice.schema.TableSchema;
import sluice.target.TableName;

/** Puts stored work in the terms of the loading core. */
@Singleton
final class LoadRequests {
  private final Sources sources;

  LoadRequests(Sources sources) {
    this.sources = sources;
  }

  /** For a job, or a step, that has its file. The target knows a step by its transaction's id. */
  LoadRequest of(JobRow row) {
    Work.Loading load = CopyFormat.applied(row.loading());
    UUID job = row.parent() == null ? row.id() : row.parent();
    boolean strict = row.parent() != null || load.into() instanceof Destination.Command;
    return of(job, row.attempt(), row.createdAt(), requireNonNull(row.file()), load, strict);
  }

  LoadRequest forPreview(StoredFile file, Work.Loading load) {
    return of(UUID.randomUUID(), 0, Instant.now(), file, load, false);
  }

  private LoadRequest of(
      UUID job, int attempt, Instant time, StoredFile file, Work.Loading load, boolean strict) {
    TableSchema schema = load.schema() == null ? null : TableSchema.read(load.schema().document());
    return new LoadRequest(
        job,
        attempt,
        time,
        upload(file),
        load.into() instanceof Destination.Table table
            ? table.name()
            : new TableName(null, load.into().label()),
        schema,
        strict
            ? LoadOptions.readStrict(load.options(), schema)
            : LoadOptions.read(load.options(), schema),
        load.from() instanceof Origin.Rejects rejects ? rejects.plan() : null,
        load.from() instanceof Origin.Query query ? query.instants() : List.of());
  }

  private Upload upload(StoredFile file) {
    return new Upload(sources.of(file), file.name() == null ? "" : file.name(), file.sha256());
  }
}
