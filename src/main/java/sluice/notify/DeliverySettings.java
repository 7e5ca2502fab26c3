package sluice.notify;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** How patiently notifications are sent. */
@ConfigMapping(prefix = "sluice.notifications")
public interface DeliverySettings {

  /** How long a receiver has to answer. */
  @WithDefault("20s")
  Duration timeout();

  /** The pause after the first try. It doubles each time, up to an hour. */
  @WithDefault("2s")
  Duration backOff();

  /** When a receiver fails, what has waited longer than this for it is dropped. */
  @WithDefault("3d")
  Duration giveUpAfter();
}
