package sluice.api;

import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import sluice.file.Arrival;
import sluice.file.StoredFile;
import sluice.file.Uploads;
import sluice.job.Intake;
import sluice.schema.SluiceException;

/** Stores, finds and deletes files for a request, or says why not. */
@Singleton
final class StoredFiles {
  private final Uploads uploads;

  StoredFiles(Uploads uploads) {
    this.uploads = uploads;
  }

  StoredFile store(JobRequest request, Caller caller) throws IOException {
    if (request.mediaType().equals(MediaType.APPLICATION_JSON)) {
      throw request.unsupported("multipart/form-data, or text/csv for the file itself");
    }
    Form form = request.mediaType().equals(MediaType.MULTIPART_FORM_DATA) ? request.form() : null;
    SentFile file = form == null ? request.rawFile() : form.nextFile();
    if (file == null) {
      throw Form.missingFile();
    }
    refuseOptions(request);
    try (Arrival arrival = uploads.receive(file.content(), file.name())) {
      if (form != null) {
        form.finish();
        refuseOptions(request);
      }
      Intake.requireBytes(arrival.file());
      return uploads.keep(arrival, caller.name());
    }
  }

  StoredFile get(String id) {
    return uploads.find(Ids.file(id)).orElseThrow(() -> notFound(id));
  }

  /** A caller with limits has only the files that it brought. */
  void requireOwn(Caller caller, String id) {
    if (caller.scope().limited() && !uploads.belongsTo(Ids.file(id), caller.name())) {
      throw notFound(id);
    }
  }

  void delete(String id) {
    Uploads.Deletion deletion = uploads.delete(Ids.file(id));
    if (deletion == Uploads.Deletion.NOT_FOUND) {
      throw notFound(id);
    }
    if (deletion == Uploads.Deletion.IN_USE) {
      throw new SluiceException(
          "file-in-use", "An unfinished job needs file " + id + ". Wait for it, or cancel it.");
    }
  }

  private static void refuseOptions(JobRequest request) {
    if (!request.options().isEmpty()) {
      throw new SluiceException(
          "invalid-option",
          "A file is stored without options. Send \"%s\" with its preview or its job."
              .formatted(request.options().keySet().iterator().next()));
    }
  }

  private static SluiceException notFound(String id) {
    return new SluiceException(
        "file-not-found", "No stored file has the fileId %s. Upload it again.".formatted(id));
  }
}
