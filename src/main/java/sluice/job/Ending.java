package sluice.job;

import org.jspecify.annotations.Nullable;

/**
 * How a job ends.
 *
 * @param failure absent if it loaded
 * @param committedChunks how many chunks stay in the table in spite of a failure
 * @param untidy whether an attempt may have left a session or a staging table in the target
 */
record Ending(@Nullable Failure failure, int committedChunks, boolean untidy) {
  static final Ending LOADED = new Ending(null, 0, false);

  /** A job that loaded is partial instead if its counts show a rejected row. */
  JobState state() {
    if (failure == null) {
      return JobState.SUCCEEDED;
    }
    return failure.code().equals(Failure.CANCELLED.code()) ? JobState.CANCELLED : JobState.FAILED;
  }
}
