package sluice.job;

import java.util.Locale;

/** How far a step has got within its transaction, which may yet roll back. */
enum Phase {
  PENDING,
  RUNNING,
  DONE;

  String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
