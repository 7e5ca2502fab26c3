package sluice.load;

import sluice.target.Transaction;

/** The step that runs a command for each of a file's records. */
final class ForEachWork extends FileWork {
  private final CommandLoad command;

  ForEachWork(Step.RunForEach step, Workers workers) {
    super(step.request(), step.journal(), workers);
    this.command = new CommandLoad(step.request(), step.command());
  }

  @Override
  public void check(Transaction transaction) {
    command.check(transaction);
  }

  @Override
  Plan plan(Transaction transaction) {
    return command.adopt(choose(command.planning(workers)));
  }

  @Override
  long write(Run run, Transaction transaction) {
    return command.load(run, transaction, casualties);
  }

  @Override
  public boolean runsCommand() {
    return true;
  }
}
