package sluice.load;

import sluice.target.Transaction;

/** Carries out a {@link Step}, as often as the transaction has to begin. */
interface Work {
  /** Comes before any step has run, and refuses one that the database could not take back. */
  void check(Transaction transaction);

  /** Returns how many rows it applied, deleted or affected. */
  long run(Transaction transaction);

  /** Whether it may change any table at all. */
  default boolean runsCommand() {
    return false;
  }
}
