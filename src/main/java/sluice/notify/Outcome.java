package sluice.notify;

import sluice.job.Event;

/** The kinds of event that a receiver chooses from. */
public enum Outcome {
  SUCCEEDED("job.succeeded"),
  PARTIAL("job.partial"),
  FAILED("job.failed"),
  CANCELLED("job.cancelled"),
  FEED_FAILED("feed.failed");

  private final String eventType;

  Outcome(String eventType) {
    this.eventType = eventType;
  }

  static Outcome of(Event event) {
    return event instanceof Event.JobEnded ended
        ? valueOf(ended.job().state().name())
        : FEED_FAILED;
  }

  String eventType() {
    return eventType;
  }
}
