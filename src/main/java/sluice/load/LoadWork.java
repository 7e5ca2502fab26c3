package sluice.load;

import org.jspecify.annotations.Nullable;
import sluice.schema.SluiceException;
import sluice.target.Table;
import sluice.target.TableName;
import sluice.target.Target;
import sluice.target.Transaction;

/** The step that loads a file into a table. */
final class LoadWork extends FileWork {
  private final int step;
  private final Target target;
  private @Nullable TableName loaded;

  LoadWork(Step.LoadFile load, int step, Target target, Workers workers) {
    super(load.request(), load.journal(), workers);
    this.target = target;
    this.step = step;
  }

  /** Where definitions commit, no step makes any, so the table is now as this step will find it. */
  @Override
  public void check(Transaction transaction) {
    if (!transaction.rollsBackDefinitions()) {
      Table table = transaction.describe(request.table()).orElseThrow(() -> wouldCommit("making"));
      transaction.lock(table.name());
      transaction.requireRollback(table.name());
      if (request.options().extraColumns() == ExtraColumns.ADD) {
        plan(transaction);
      }
    }
  }

  @Override
  Plan plan(Transaction transaction) {
    Table table = transaction.describe(request.table()).orElse(null);
    Plan plan = choose(new Planning(request, table, target.nameRules(), workers));
    if (!plan.newColumns().isEmpty() && !transaction.rollsBackDefinitions()) {
      throw wouldCommit(plan.create() ? "making" : "adding columns to");
    }
    return plan.linked(transaction::describe);
  }

  private SluiceException wouldCommit(String doing) {
    return new SluiceException(
        "unsupported",
        "This database cannot roll back %s the table %s. Do that first, outside the transaction."
            .formatted(doing, request.table()));
  }

  @Override
  long write(Run run, Transaction transaction) {
    long applied = new OrderedLoad(run, () -> transaction, casualties).loadAsStep(step);
    loaded = transaction.describe(run.plan().table()).orElseThrow().name();
    return applied;
  }

  /** Lets the table take its files again, if their rows are gone. */
  void forgetIfEmptied(Transaction transaction) {
    if (loaded != null && transaction.describe(loaded).map(transaction::isEmpty).orElse(true)) {
      transaction.ledger().forgetFiles(loaded);
    }
  }
}
