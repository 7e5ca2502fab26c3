package sluice.target.sqlserver;

import sluice.schema.Batch;
import sluice.target.Link;
import sluice.target.TargetException;
import sluice.target.WriteResult;
import sluice.target.sql.Destination;
import sluice.target.sql.Path;

/**
 * Lets rows bring their own identity values. The setting outlives a rollback and is allowed for one
 * table of a session, so it lasts for just one write, or else the session ends.
 */
final class KeptIdentity extends Around {
  private final Link link;
  private final String setting;

  KeptIdentity(Destination to, Path inner) {
    super(inner);
    this.link = to.link();
    this.setting = "set identity_insert " + to.sqlName();
  }

  @Override
  public WriteResult apply(Batch batch, int[] rows) {
    link.execute(setting + " on");
    try {
      return inner.apply(batch, rows);
    } finally {
      turnOff();
    }
  }

  /** A cut connection fails whatever comes next, so the write's own error is not hidden. */
  private void turnOff() {
    try {
      link.execute(setting + " off");
    } catch (TargetException e) {
      link.abort();
    }
  }
}
