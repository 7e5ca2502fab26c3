package sluice.job;

import java.util.UUID;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.JdbiException;
import sluice.file.StoreFault;
import sluice.schema.SluiceException;
import sluice.target.TargetException;

/** What ended an attempt short of loading. */
record Setback(Kind kind, Failure failure) {
  private static final Logger LOG = Logger.getLogger(Setback.class);

  enum Kind {
    /** The same work may well succeed later. */
    PASSING,
    /** The load itself found that it cannot be done, and has cleared up. */
    REFUSAL,
    /** It was cut short, and may have left anything behind. */
    ABRUPT
  }

  static Setback stopped(Failure why) {
    return new Setback(why.equals(Failure.INTERRUPTED) ? Kind.PASSING : Kind.ABRUPT, why);
  }

  /** Logs what the job's own message will not tell. */
  static Setback of(UUID job, Throwable thrown) {
    if (thrown instanceof SluiceException known) {
      boolean passing =
          known instanceof StoreFault
              || (known instanceof TargetException target && target.isTransient());
      return new Setback(passing ? Kind.PASSING : Kind.REFUSAL, Failure.of(known));
    }
    if (thrown instanceof JdbiException || thrown instanceof LostJournal) {
      JobTag.run(job, () -> LOG.warn("Its state could not be written", thrown));
      return new Setback(Kind.PASSING, Failure.STATE_UNAVAILABLE);
    }
    JobTag.run(job, () -> LOG.error("It met an unexpected fault", thrown));
    return new Setback(Kind.ABRUPT, Failure.INTERNAL);
  }
}
