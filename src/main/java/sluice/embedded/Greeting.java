package sluice.embedded;

import com.google.common.net.HostAndPort;
import io.quarkus.value.registry.ValueRegistry;
import io.quarkus.vertx.http.HttpServer;
import io.quarkus.vertx.http.HttpServerStart;
import jakarta.enterprise.event.ObservesAsync;
import jakarta.inject.Singleton;
import org.jboss.logging.Logger;

/** Says in the start-up log where the web app and the embedded database are. */
@Singleton
final class Greeting {
  private static final Logger LOG = Logger.getLogger(Greeting.class);

  void log(@ObservesAsync HttpServerStart started, ValueRegistry values)
      throws InterruptedException {
    // One event loop may announce the start just before another records the port.
    while (!values.containsKey(HttpServer.HTTP_PORT)) {
      Thread.sleep(10);
    }
    String host = started.options().getHost();
    HostAndPort address =
        HostAndPort.fromParts(
            host.equals("0.0.0.0") ? "localhost" : host, values.get(HttpServer.HTTP_PORT));
    LOG.infof("Web app: http://%1$s/  API: http://%1$s/q/swagger-ui", address);
    Lifecycle.running()
        .ifPresent(server -> LOG.infof("Embedded database: %s", server.psqlCommand()));
  }
}
