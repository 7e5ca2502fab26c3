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
  private final Admission admission;

  /** Says what job the options ask for, or throws. */
  interface Check {
    Submission of(Map<String, List<String>> options, @Nullable String fileName);
  }

  Receiver(Uploads uploads, StoredFiles files, Intake intake, Admission admission) {
    this.files = files;
    this.uploads = uploads;
    this.intake = intake;
    this.admission = admission;
  }

  /** A caller's request, and how to read its options. */
  private final class Asking {
    private final Caller caller;
    private final JobRequest request;
    private final Check check;

    Asking(Caller caller, JobRequest request, Check check) {
      this.caller = caller;
      this.request = request;
      this.check = check;
    }

    /** The table and the connection may still change, so their turn comes later. */
    Submission checkSoFar() {
      Submission soFar = read(Intake.ANY_FILE_NAME);
      caller.mayStart(soFar);
      return soFar.by(caller.name());
    }

    Submission job(@Nullable String fileName) {
      return admission.job(caller, read(fileName));
    }

    private Submission read(@Nullable String fileName) {
      return check.of(admission.options(caller, request.options()), fileName);
    }
  }

  Job receive(Caller caller, JobRequest request, Check check) throws IOException {
    var asking = new Asking(caller, request, check);
    String key = request.idempotencyKey();
    if (request.mediaType().equals(MediaType.APPLICATION_JSON)
        || request.namesStoredFile()
        || request.namesQuery()) {
      request.readOptions();
      return withoutUpload(request, asking, key);
    }
    intake.requireRoom(asking.checkSoFar(), key);
    if (request.mediaType().equals(MediaType.MULTIPART_FORM_DATA)) {
      return fromForm(request, asking, key);
    }
    if (request.bodyIsFields()) {
      request.readOptions();
      return withoutUpload(request, asking, key);
    }
    return fromBody(request, asking, key);
  }

  private Job fromBody(JobRequest request, Asking asking, @Nullable String key) throws IOException {
    SentFile file = request.rawFile();
    Submission submission = asking.job(file.name());
    try (Arrival arrival = uploads.receive(file.content(), file.name())) {
      return intake.accept(submission, arrival, key);
    }
  }

  private Job fromForm(JobRequest request, Asking asking, @Nullable String key) throws IOException {
    Map<String, List<String>> inQuery = request.options();
    Form form = request.form();
    SentFile file = form.nextFile();
    if (file == null) {
      if (!request.namesStoredFile() && !request.namesQuery()) {
        throw Form.missingFile();
      }
      return withoutUpload(request, asking, key);
    }
    refuseFileId(request);
    if (!request.options().equals(inQuery)) {
      asking.checkSoFar();
    }
    try (Arrival arrival = uploads.receive(file.content(), file.name())) {
      form.finish();
      refuseFileId(request);
      return intake.accept(asking.job(file.name()), arrival, key);
    }
  }

  private static void refuseFileId(JobRequest request) {
    if (request.namesStoredFile()) {
      throw new SluiceException("unexpected-file", "Send either a file or a fileId, not both.");
    }
  }

  private Job withoutUpload(JobRequest request, Asking asking, @Nullable String key) {
    String id = request.take(JobRequest.FILE_ID);
    if (id == null && request.namesQuery()) {
      return intake.accept(asking.job(null), key);
    }
    if (id == null) {
      throw new SluiceException(
          "missing-file",
          "A JSON body needs a fileId or a query. To upload a file, send it as text/csv.");
    }
    files.requireOwn(asking.caller, id);
    StoredFile file = files.get(id);
    return intake.accept(asking.job(file.name()), file, key);
  }
}
