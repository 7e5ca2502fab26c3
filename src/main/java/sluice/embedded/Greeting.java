package sluice.embedded;

import io.quarkus.vertx.http.HttpServer;
import io.quarkus.vertx.http.HttpServerStart;
import jakarta.enterprise.event.ObservesAsync;
import jakarta.inject.Singleton;
import java.net.URI;
import org.jboss.logging.Logger;

/** Says in the start-up log where the web app and the embedded database are. */
@Singleton
final class Greeting {
  private static final Logger LOG = Logger.getLogger(Greeting.class);

  void log(@ObservesAsync HttpServerStart started, HttpServer http) {
    URI address = http.getLocalBaseUri();
    LOG.infof("Web app: %1$s/  API: %1$s/q/swagger-ui", address);
    Lifecycle.running()
        .ifPresent(server -> LOG.infof("Embedded database: %s", server.psqlCommand()));
  }
}
