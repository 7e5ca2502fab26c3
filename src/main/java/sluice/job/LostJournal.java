package sluice.job;

/** An attempt cannot go on: a later one has begun, or the state database has lost a write. */
final class LostJournal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  LostJournal() {
    super("The job is no longer as this attempt left it");
  }
}
