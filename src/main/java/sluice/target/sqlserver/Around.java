package sluice.target.sqlserver;

import sluice.target.sql.Path;

/** A path that adds something to each write of another. */
abstract class Around implements Path {
  protected final Path inner;

  Around(Path inner) {
    this.inner = inner;
  }

  @Override
  public void finish() {
    inner.finish();
  }
}
