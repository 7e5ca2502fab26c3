package sluice.notify;

import jakarta.inject.Singleton;
import org.jdbi.v3.core.Handle;
import sluice.job.Event;
import sluice.job.Outbox;

/** Writes the messages for an event at once, since a retry changes a job and forgets its errors. */
@Singleton
final class Recorder implements Outbox.Listener {
  private final Audience audience;

  Recorder(Audience audience) {
    this.audience = audience;
  }

  @Override
  public void record(Handle transaction, Event event) {
    String startedBy =
        event instanceof Event.FeedFailed failed
            ? "feed:" + failed.feed()
            : ((Event.JobEnded) event).job().startedBy();
    for (Receiver receiver : audience.of(Outcome.of(event), startedBy)) {
      Backlog.add(transaction, receiver.name(), receiver.compose(event));
    }
  }
}
