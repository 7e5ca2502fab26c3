package sluice.target.sql;

import java.util.function.Supplier;
import sluice.target.Attempt;
import sluice.target.Link;

/** For a server that can find and end the connections of a job's attempts in one go. */
public abstract class ServerBackends implements Backends {
  protected final int attempt;

  protected ServerBackends(Attempt attempt) {
    this.attempt = attempt.number();
  }

  /** Ends the connections of the job's attempts with this number or a lower one. */
  protected abstract void endUpTo(Link link, int last);

  @Override
  public final void endEarlier(Link link) {
    endUpTo(link, attempt - 1);
  }

  @Override
  public final void endOwn(Supplier<Link> pool) {
    try (Link link = pool.get()) {
      endUpTo(link, attempt);
    }
  }
}
