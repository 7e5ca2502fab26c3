package sluice.load;

import sluice.target.BoundSql;
import sluice.target.Transaction;

/** The step that runs a command once. */
record CommandWork(Step.RunCommand step) implements Work {
  @Override
  public void check(Transaction transaction) {
    bound();
    transaction.requireRollback(step.command());
  }

  @Override
  public long run(Transaction transaction) {
    return transaction.run(bound());
  }

  private BoundSql bound() {
    return step.command().bind(step.arguments());
  }

  @Override
  public boolean runsCommand() {
    return true;
  }
}
