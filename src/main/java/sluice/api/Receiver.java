package sluice.api;

import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sluice.file.Arrival;
import sluice.file.StoredFile;
import sluice.file.Uploads;
import sluice.job.Intake;
import sluice.job.Job;
import sluice.job.Submission;
import sluice.schema.SluiceException;

/** Makes a job of a request's file. Options are checked as soon as they are known. */
@Singleton
final class Receiver {
  private final Uploads uploads;
  private final StoredFiles files;
  private final Intake intake;

  /** Says what job the options ask for, or throws. */
  interface Check {
    Submission of(Map<String, List<String>> options, @Nullable String fileName);
  }

  Receiver(Uploads uploads, StoredFiles files, Intake intake) {
    this.files = files;
    this.uploads = uploads;
    this.intake = intake;
  }

  Job receive(JobRequest request, Check check) throws IOException {
    String key = request.idempotencyKey();
    if (request.mediaType().equals(MediaType.APPLICATION_JSON)
        || request.namesStoredFile()
        || request.namesQuery()) {
      request.readOptions();
      return withoutUpload(request, check, key);
    }
    check.of(request.options(), Intake.ANY_FILE_NAME);
    if (request.mediaType().equals(MediaType.MULTIPART_FORM_DATA)) {
      return fromForm(request, check, key);
    }
    if (request.bodyIsFields()) {
      request.readOptions();
      return withoutUpload(request, check, key);
    }
    return fromBody(request, check, key);
  }

  private Job fromBody(JobRequest request, Check check, @Nullable String key) throws IOException {
    SentFile file = request.rawFile();
    Submission submission = check.of(request.options(), file.name());
    try (Arrival arrival = uploads.receive(file.content(), file.name())) {
      return intake.accept(submission, arrival, key);
    }
  }

  private Job fromForm(JobRequest request, Check check, @Nullable String key) throws IOException {
    Map<String, List<String>> inQuery = request.options();
    Form form = request.form();
    SentFile file = form.nextFile();
    if (file == null) {
      if (!request.namesStoredFile() && !request.namesQuery()) {
        throw Form.missingFile();
      }
      return withoutUpload(request, check, key);
    }
    refuseFileId(request);
    if (!request.options().equals(inQuery)) {
      check.of(request.options(), Intake.ANY_FILE_NAME);
    }
    try (Arrival arrival = uploads.receive(file.content(), file.name())) {
      form.finish();
      refuseFileId(request);
      return intake.accept(check.of(request.options(), file.name()), arrival, key);
    }
  }

  private static void refuseFileId(JobRequest request) {
    if (request.namesStoredFile()) {
      throw new SluiceException("unexpected-file", "Send either a file or a fileId, not both.");
    }
  }

  private Job withoutUpload(JobRequest request, Check check, @Nullable String key) {
    String id = request.take(JobRequest.FILE_ID);
    if (id == null && request.namesQuery()) {
      return intake.accept(check.of(request.options(), null), key);
    }
    if (id == null) {
      throw new SluiceException(
          "missing-file",
          "A JSON body needs a fileId or a query. To upload a file, send it as text/csv.");
    }
    StoredFile file = files.get(id);
    return intake.accept(check.of(request.options(), file.name()), file, key);
  }
}
