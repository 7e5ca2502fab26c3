package sluice.notify;

import java.time.Duration;

/** A receiver's answer that it does not take a message. Its text is fit for the log. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Duration askedPause;
  private final boolean forGood;

  Refusal(String answer) {
    this(answer, Duration.ZERO, false);
  }

  Refusal(String answer, Duration askedPause, boolean forGood) {
    super(answer);
    this.askedPause = askedPause;
    this.forGood = forGood;
  }

  /** Another fault's own text may quote a URL, which for many services is the password. */
  static Refusal of(Throwable fault) {
    return fault instanceof Refusal refusal
        ? refusal
        : new Refusal(fault.getClass().getSimpleName());
  }

  Duration askedPause() {
    return askedPause;
  }

  boolean forGood() {
    return forGood;
  }
}
