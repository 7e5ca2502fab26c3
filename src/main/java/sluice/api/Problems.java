package sluice.api;

import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.util.concurrent.CompletionException;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import org.jboss.resteasy.reactive.server.UnwrapException;
import org.jdbi.v3.core.JdbiException;
import sluice.schema.SluiceException;

/** Turns whatever a resource throws into a problem. Only Sluice's own messages are passed on. */
@UnwrapException(CompletionException.class)
final class Problems {
  private static final Logger LOG = Logger.getLogger(Problems.class);

  @ServerExceptionMapper
  Response refused(SluiceException e, HttpServerRequest request) {
    return answer(Problem.of(status(e.code(), request.path()), e.code(), e.getMessage()));
  }

  @ServerExceptionMapper
  Response refusedByQuarkus(WebApplicationException e) {
    return answer(Problem.of(e.getResponse().getStatus()));
  }

  @ServerExceptionMapper
  Response stateFailed(JdbiException e) {
    LOG.error("The state database failed a request", e);
    return answer(
        Problem.of(503, "state-unavailable", "Sluice's own database failed. Try again shortly."));
  }

  @ServerExceptionMapper
  Response failed(Throwable e, HttpServerRequest request) {
    boolean clientLeft = e instanceof IOException && request.response().closed();
    LOG.log(clientLeft ? Logger.Level.DEBUG : Logger.Level.ERROR, "A request failed", e);
    return answer(Problem.of(500));
  }

  private static int status(String code, String path) {
    return switch (code) {
      case "job-not-found", "table-not-found", "feed-not-found" -> 404;
      // Outside their own paths these are named by an option, and a wrong option is a 400.
      case "connection-not-found" -> path.startsWith("/v1/connections/") ? 404 : 400;
      case "schema-not-found" -> path.startsWith("/v1/schemas/") ? 404 : 400;
      case "statement-not-found" -> path.startsWith("/v1/statements/") ? 404 : 400;
      case "file-not-found" -> path.startsWith("/v1/files/") ? 404 : 400;
      case "upload-not-found" -> 404;
      case "forbidden", "permission-denied" -> 403;
      case "job-ended", "job-not-retryable", "job-has-no-rejects", "job-not-loaded" -> 409;
      case "job-is-a-step", "job-has-steps" -> 409;
      case "table-referenced", "not-a-table", "file-in-use", "offset-mismatch" -> 409;
      case "reports-removed" -> 410;
      case "too-large" -> 413;
      case "unsupported-media-type" -> 415;
      case "idempotency-key-reused" -> 422;
      case "connection-refused", "database-error" -> 502;
      case "connection-unavailable", "database-busy", "too-many-queries" -> 503;
      case "too-many-waiting", "queue-full", "store-unavailable" -> 503;
      case "time-limit" -> 504;
      case "database-full", "disk-full" -> 507;
      default -> 400;
    };
  }

  private static Response answer(Problem problem) {
    return problem.response().build();
  }
}
