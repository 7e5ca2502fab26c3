package sluice.load;

import java.util.concurrent.Executor;
import sluice.schema.SluiceException;

/** The threads that one load may use, and the signal that tells it to stop. */
final class Workers {
  private final Executor executor;
  private volatile boolean stopped;

  Workers(Executor executor) {
    this.executor = executor;
  }

  Executor executor() {
    return executor;
  }

  void stop() {
    stopped = true;
  }

  void requireRunning() {
    if (stopped) {
      throw stopped();
    }
  }

  static SluiceException stopped() {
    return new SluiceException("stopped", "The load was stopped.");
  }
}
