package sluice.target;

import sluice.schema.SluiceException;

/** The database refused one of a write's rows, and rolled the whole transaction back with it. */
public final class FatalRefusal extends SluiceException {
  private static final long serialVersionUID = 1L;

  private final transient Refusal refusal;

  public FatalRefusal(Refusal refusal) {
    super(
        "database-error",
        "The database ended the whole transaction over too many rows, each of which makes the load"
            + " start again. Correct them, or let a constraint refuse them rather than a trigger."
            + " The last: "
            + refusal.message());
    this.refusal = refusal;
  }

  public Refusal refusal() {
    return refusal;
  }
}
