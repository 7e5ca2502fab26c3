package sluice.target.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import sluice.schema.SluiceException;

/** The place after a page of rows, as text that is safe in a URL. */
public final class Cursor {
  private Cursor() {}

  public static String encode(List<String> values) {
    Base64.Encoder encoder = Base64.getUrlEncoder().withoutPadding();
    return values.stream()
        .map(value -> encoder.encodeToString(value.getBytes(UTF_8)))
        .collect(joining(".", "k", ""));
  }

  public static List<String> decode(String cursor, int size) {
    String[] parts = cursor.replaceFirst("^k", "").split("\\.", -1);
    if (parts.length != size) {
      throw invalid();
    }
    try {
      return Arrays.stream(parts)
          .map(part -> new String(Base64.getUrlDecoder().decode(part), UTF_8))
          .toList();
    } catch (IllegalArgumentException e) {
      throw invalid();
    }
  }

  public static SluiceException invalid() {
    return new SluiceException(
        "invalid-option", "That cursor is not one of this table's. Follow a page's next link.");
  }
}
