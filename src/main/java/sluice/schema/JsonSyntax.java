package sluice.schema;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * JSON of one kind.
 *
 * @param opening the first character, if that alone shows the kind
 */
record JsonSyntax(String expected, Predicate<JsonNode> kind, @Nullable Character opening)
    implements Syntax {

  /** Null if the text is not JSON, or repeats a key and so has no one value. */
  static @Nullable JsonNode tree(String text) {
    try {
      return ExactJson.READER.readTree(text);
    } catch (JsonProcessingException | NumberFormatException e) {
      return null;
    }
  }

  @Override
  public @Nullable JsonNode parse(String text) {
    JsonNode value = tree(text);
    return value != null && kind.test(value) ? value : null;
  }

  @Override
  public boolean isLeftTo(Storage column, char first) {
    return opening != null
        && opening == first
        && column instanceof Storage.Json json
        && json.parsed();
  }

  @Override
  public @Nullable Rendering into(Storage column) {
    boolean holds =
        column instanceof Storage.Json
            || (column instanceof Storage.Array && kind.test(ExactJson.READER.createArrayNode()));
    return holds ? Rendering.AS_WRITTEN : null;
  }
}
