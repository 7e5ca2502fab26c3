package sluice.api;

import io.vertx.ext.web.RoutingContext;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import sluice.job.Submission;
import sluice.schema.SluiceException;

/**
 * Who sent a request.
 *
 * @param name what jobs and files record, such as {@code key:nightly}; null where all are let in
 */
record Caller(@Nullable String name, Role role, Scope scope) {
  static Caller of(RoutingContext request) {
    return Objects.requireNonNull(request.get(Caller.class.getName()), "the request's caller");
  }

  void attachTo(RoutingContext request) {
    request.put(Caller.class.getName(), this);
  }

  void require(Role needed, String action) {
    if (role.compareTo(needed) < 0) {
      throw new SluiceException(
          "forbidden",
          "%s needs a key with the role %s. This one has %s."
              .formatted(action, needed.code(), role.code()));
    }
  }

  /** Stopping or retrying a job takes the same role. */
  void mayStart(Submission job) {
    mayRun(job.work().deletesRows(), job.work().addsColumns());
  }

  void mayRun(boolean deletesRows, boolean addsColumns) {
    if (deletesRows) {
      require(Role.ADMIN, "Replacing or deleting a table's rows");
    }
    if (addsColumns) {
      require(Role.ADMIN, "Changing a table with extraColumns=add");
    }
  }
}
