package sluice.target.postgres;

import java.util.Optional;
import sluice.target.Attempt;
import sluice.target.Link;

/** Finds the server processes that work for a job, by the application name that tags them. */
final class Backends {
  private final String jobTag;
  private final int attempt;

  Backends(Attempt attempt) {
    this.jobTag = "sluice " + attempt.job() + " ";
    this.attempt = attempt.number();
  }

  String tag() {
    return jobTag + attempt;
  }

  /** A frozen worker keeps its locks, and no time-out fires in the middle of a COPY. */
  void endEarlier(Link link) {
    endUpTo(link, attempt - 1);
  }

  void endOwn(Link link) {
    endUpTo(link, attempt);
  }

  private void endUpTo(Link link, int last) {
    link.holds(
        """
        select bool_and(pg_terminate_backend(pid)) from pg_stat_activity
        where usename = session_user and substring(application_name from ?)::integer <= ?""",
        "^" + jobTag + "([0-9]{1,9})$",
        last);
  }

  Optional<String> lockWait(Link link) {
    return link.first(
        """
        select array_to_string(pg_blocking_pids(pid), ', ') from pg_stat_activity
        where application_name = ? and wait_event_type = 'Lock'""",
        row -> "Waiting for a lock that database process " + row.getString(1) + " holds.",
        tag());
  }
}
