package sluice.catalog;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** How saved statements run. */
@ConfigMapping(prefix = "sluice.statements")
public interface StatementSettings {

  /** For a request to run one that has no limit of its own, the sending of its rows included. */
  @WithDefault("5M")
  Duration timeLimit();
}
