package sluice.api;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.annotations.QuarkusMain;

/** Starts Sluice. */
@QuarkusMain
public final class Main {
  private Main() {}

  public static void main(String... arguments) {
    // Quarkus answers maxErrors=2% with an empty 400, and reads this switch before any setting.
    // UrlEscapes takes over: it makes every URL valid before anything else looks at it.
    System.setProperty("vertx.disableURIValidation", "true");
    Quarkus.run(arguments);
  }
}
