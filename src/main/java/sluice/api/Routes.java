package sluice.api;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import org.eclipse.microprofile.config.Config;

/** What happens to every request, also to those for static files and Quarkus's own endpoints. */
@Singleton
final class Routes {

  void install(@Observes Router router, HttpSettings settings, KeySettings keys, Config config) {
    router
        .route()
        .order(Integer.MIN_VALUE)
        .handler(new UrlEscapes())
        .handler(Routes::discardUnreadBody)
        .handler(new SameSite(settings.allowedHosts().orElse(List.of())))
        .handler(new KeyCheck(keys, config.getPropertyNames()))
        .failureHandler(Routes::explain);
    for (int status : List.of(400, 404, 405)) {
      router.errorHandler(status, context -> Problem.of(status).send(context));
    }
  }

  /** Failures of Sluice go on to Quarkus, which logs them. */
  private static void explain(RoutingContext context) {
    int status = context.statusCode();
    if (status >= 400 && status < 500) {
      Problem.of(status).send(context);
    } else {
      context.next();
    }
  }

  /**
   * A request can be refused before its body is read. Most clients send the whole body before they
   * look at the answer, so it has to go somewhere, and that must not be the reader's queue.
   */
  private static void discardUnreadBody(RoutingContext context) {
    HttpServerRequest request = context.request();
    context.addHeadersEndHandler(
        ignored -> {
          if (request.isEnded()) {
            return;
          }
          request.handler(null).resume();
          // This client may never send the body, whose place its next request would then take.
          if (request.version() == HttpVersion.HTTP_1_1
              && request.headers().contains(HttpHeaders.EXPECT)) {
            context.response().putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
          }
        });
    context.next();
  }
}
