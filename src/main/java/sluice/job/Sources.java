package sluice.job;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import sluice.csv.FileLimits;
import sluice.csv.Source;
import sluice.file.StoredFile;
import sluice.file.Uploads;

/** Hands stored files to the loading core, with this node's limits. */
@Singleton
final class Sources {
  private final Uploads uploads;
  private final FileLimits limits;

  Sources(Uploads uploads, LimitSettings settings) {
    this.uploads = uploads;
    limits = settings.forFiles();
  }

  Source of(StoredFile file) {
    return new Source() {
      @Override
      public InputStream open() throws IOException {
        return uploads.open(file);
      }

      @Override
      public long size() {
        return file.bytes();
      }

      @Override
      public FileLimits limits() {
        return limits;
      }
    };
  }
}
