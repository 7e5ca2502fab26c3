package sluice.job;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** How long Sluice keeps its copies of people's data. */
@ConfigMapping(prefix = "sluice.retention")
public interface RetentionSettings {
  /** For a stored file: from its upload, or from the end of the last job that used it. */
  @WithDefault("7d")
  Duration files();

  /** For a job's chunks, errors and rejects: from its end. */
  @WithDefault("30d")
  Duration errors();
}
