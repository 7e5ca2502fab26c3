package sluice.feed;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import sluice.feed.FeedStatus.Outcome;
import sluice.job.Failure;
import sluice.job.Job;

/** What became of one file, or of the attempt to get it. */
record Result(Outcome outcome, @Nullable UUID job, @Nullable String error) {

  static Result of(Outcome outcome) {
    return new Result(outcome, null, null);
  }

  static Result of(Job ended) {
    Failure failure = ended.failure();
    return failure == null || ended.state().loaded()
        ? new Result(Outcome.LOADED, ended.id(), null)
        : new Result(Outcome.LOAD_FAILED, ended.id(), failure.message());
  }

  static Result error(String message) {
    return new Result(Outcome.ERROR, null, message);
  }
}
