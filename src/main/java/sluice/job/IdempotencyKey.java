package sluice.job;

import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import sluice.file.StoredFile;
import sluice.schema.SluiceException;

/** A caller's key, and the request that it came with. */
record IdempotencyKey(String value, String request) {
  private static final int LONGEST = 255;

  static IdempotencyKey of(String value, Submission asked, @Nullable StoredFile file) {
    if (value.isBlank() || value.length() > LONGEST || value.contains("\0")) {
      throw new SluiceException(
          "invalid-option", "Idempotency-Key takes 1 to " + LONGEST + " characters.");
    }
    Work work = asked.work();
    return new IdempotencyKey(
        value,
        Columns.json(
            List.of(asked.connection(), asked.dryRun(), work.kind(), work.identity(file))));
  }

  /** The job that was first sent with this key. */
  UUID firstJob(Handle handle) {
    return handle
        .select(
            "select id from job where idempotency_key = ? and first_request = ?", value, request)
        .mapTo(UUID.class)
        .findOne()
        .orElseThrow(
            () ->
                new SluiceException(
                    "idempotency-key-reused",
                    "This Idempotency-Key was first sent with another file or other options."
                        + " Use a new key for a new job."));
  }
}
