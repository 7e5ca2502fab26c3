package sluice.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.ext.web.RoutingContext;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sluice.schema.Options;
import sluice.schema.SluiceException;
import sluice.target.Parameter;

/** The values that a request brings for a statement's parameters. */
final class Arguments {
  static final String PREFIX = "param.";

  private Arguments() {}

  /** From {@code param.<name>} in the query, and from {@code parameters} in a JSON body. */
  static Map<String, @Nullable String> of(RoutingContext http, String body) {
    Map<String, @Nullable String> values =
        new HashMap<>(new Options(Query.of(http.request())).prefixed(PREFIX));
    if (body.isBlank()) {
      return values;
    }
    JsonNode document = Documents.object(body, "The body");
    if (!document.isEmpty() && (document.size() > 1 || !document.path("parameters").isObject())) {
      throw new SluiceException(
          "invalid-option",
          "The body holds only the values: {\"parameters\": {\"name\": \"value\"}}.");
    }
    for (var value : document.path("parameters").properties()) {
      if (values.containsKey(value.getKey())) {
        throw new SluiceException(
            "invalid-parameter",
            "Parameter \"%s\" is in both the URL and the body. Give it once."
                .formatted(value.getKey()));
      }
      values.put(value.getKey(), Parameter.text(value.getValue()));
    }
    return values;
  }
}
