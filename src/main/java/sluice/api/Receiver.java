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
  /** Stands in for the file's name, which can give the table's, until it has been read. */
  private static final String NAME_TO_COME = "file.csv";

  private final Uploads uploads;
  private final Intake intake;

  /** Says what job the options ask for, or throws. */
  interface Check {
    Submission of(Map<String, List<String>> options, @Nullable String fileName);
  }

  Receiver(Uploads uploads, Intake intake) {
    this.uploads = uploads;
    this.intake = intake;
  }

  Job receive(JobRequest request, Check check) throws IOException {
    String key = request.idempotencyKey();
    return switch (request.mediaType()) {
      case MediaType.MULTIPART_FORM_DATA -> fromForm(request, check, key);
      case MediaType.APPLICATION_JSON -> fromStoredFile(request, check, key);
      // This takes in application/x-www-form-urlencoded, which curl calls any --data-binary.
      default -> fromBody(request, check, key);
    };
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
    check.of(inQuery, NAME_TO_COME);
    Form form = request.form();
    SentFile file = form.nextFile();
    if (file == null) {
      throw new SluiceException(
          "missing-file", "The form has no part named file. With curl, add -F file=@orders.csv.");
    }
    if (!request.options().equals(inQuery)) {
      check.of(request.options(), NAME_TO_COME);
    }
    try (Arrival arrival = uploads.receive(file.content(), file.name())) {
      if (form.nextFile() != null) {
        throw new SluiceException(
            "unexpected-file", "The form has two parts named file. Send one request for each.");
      }
      return intake.accept(check.of(request.options(), file.name()), arrival, key);
    }
  }

  private Job fromStoredFile(JobRequest request, Check check, @Nullable String key)
      throws IOException {
    String id = request.readFileId();
    StoredFile file =
        uploads
            .find(Ids.file(id))
            .orElseThrow(
                () ->
                    new SluiceException(
                        "file-not-found",
                        "No stored file has the fileId %s. Upload it again.".formatted(id)));
    return intake.accept(check.of(request.options(), file.name()), file, key);
  }
}
