package sluice.target.postgres;

import java.util.function.Supplier;
import sluice.target.Link;
import sluice.target.TargetException;

/**
 * The point to which a refused write returns. It is released only when the next one is set, which
 * saves a round trip for each write.
 */
final class Savepoint {
  private final Link link;
  private boolean open;

  Savepoint(Link link) {
    this.link = link;
  }

  /**
   * Does the work, and undoes it if it fails.
   *
   * @param before SQL that ends with a semicolon, or none, to run first outside any savepoint
   */
  <T> T attempt(String before, Supplier<T> work) {
    link.execute((open ? "release sluice;" : "") + before + "savepoint sluice");
    open = true;
    try {
      return work.get();
    } catch (TargetException e) {
      if (!e.isTransient()) {
        undo();
      }
      throw e;
    }
  }

  /** Undoes the last work. */
  void undo() {
    link.execute("rollback to sluice");
  }

  void release() {
    if (open) {
      link.execute("release sluice");
      open = false;
    }
  }
}
