package sluice.load;

import java.util.ArrayList;
import java.util.List;

/** What steps report, for those that run without the service. */
public class MemoryStepJournal implements StepJournal {
  private final List<Long> rows = new ArrayList<>();
  private int passes;
  private int current = -1;
  private volatile String waiting;

  @Override
  public void rewind() {
    passes++;
    rows.clear();
  }

  @Override
  public void began(int step) {
    current = step;
  }

  @Override
  public void ended(int step, long count) {
    rows.add(step, count);
  }

  @Override
  public void committing() {}

  @Override
  public void waiting(String reason) {
    waiting = reason;
  }

  public String waiting() {
    return waiting;
  }

  /** Of each step that has ended. */
  public List<Long> rows() {
    return rows;
  }

  public int passes() {
    return passes;
  }

  public int current() {
    return current;
  }
}
