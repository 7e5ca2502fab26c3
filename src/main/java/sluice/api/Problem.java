package sluice.api;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.json.Json;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.HttpHeaders;

/** An RFC 9457 problem. Programs go by {@code code}, people by {@code detail}. */
public record Problem(String type, String title, int status, String code, String detail) {
  static final String MEDIA_TYPE = "application/problem+json";

  static Problem of(int status, String code, String detail) {
    String title = HttpResponseStatus.valueOf(status).reasonPhrase();
    return new Problem("about:blank", title, status, code, detail);
  }

  /** For a refusal by Quarkus itself, which gives no more than a status. */
  static Problem of(int status) {
    return switch (status) {
      case 404 -> of(status, "not-found", "Nothing is at this path. /q/swagger-ui lists them all.");
      case 405 ->
          of(
              status,
              "method-not-allowed",
              "This path does not take this method. /q/swagger-ui lists those that it takes.");
      case 406 ->
          of(
              status,
              "not-acceptable",
              "This path cannot answer in the type that Accept asks for. Leave that header out.");
      default ->
          status < 500
              ? of(status, "bad-request", "The request is malformed. Check its URL and headers.")
              : of(status, "internal-error", "Sluice failed. Its log has the cause.");
    };
  }

  /** Answers a request that has not reached a resource. */
  void send(RoutingContext context) {
    context
        .response()
        .setStatusCode(status)
        .putHeader(HttpHeaders.CONTENT_TYPE, MEDIA_TYPE)
        .end(Json.encode(this));
  }
}
