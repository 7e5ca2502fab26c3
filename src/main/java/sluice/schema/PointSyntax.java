package sluice.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A geopoint in each of its formats, as an array of longitude and latitude. */
enum PointSyntax implements Syntax {
  PAIR("13.4, 52.5"),
  ARRAY("[13.4, 52.5]"),
  OBJECT("{\"lon\": 13.4, \"lat\": 52.5}");

  private final String example;

  PointSyntax(String example) {
    this.example = example;
  }

  static PointSyntax of(@Nullable String format) {
    return format == null ? PAIR : valueOf(format.toUpperCase(Locale.ROOT));
  }

  @Override
  public @Nullable JsonNode parse(String text) {
    JsonNode parts =
        this == PAIR
            ? new ListSyntax(new Items(FieldType.NUMBER, ",")).parse(text)
            : JsonSyntax.tree(text);
    if (parts == null || parts.size() != 2) {
      return null;
    }
    JsonNode longitude = this == OBJECT ? parts.path("lon") : parts.path(0);
    JsonNode latitude = this == OBJECT ? parts.path("lat") : parts.path(1);
    return within(longitude, 180) && within(latitude, 90)
        ? JsonNodeFactory.instance.arrayNode().add(longitude).add(latitude)
        : null;
  }

  private static boolean within(JsonNode degrees, int most) {
    return degrees.isNumber()
        && degrees.decimalValue().abs().compareTo(BigDecimal.valueOf(most)) <= 0;
  }

  @Override
  public String expected() {
    return "a longitude (-180 to 180) and a latitude (-90 to 90) like " + example;
  }

  @Override
  public @Nullable Rendering into(Storage column) {
    if (column instanceof Storage.Native) {
      return (cell, value) -> "(" + value.path(0) + "," + value.path(1) + ")";
    } else if (column instanceof Storage.Json) {
      return this == PAIR ? Rendering.AS_JSON : Rendering.AS_WRITTEN;
    }
    return column instanceof Storage.Array array
            && FieldType.of(array.element()) == FieldType.NUMBER
        ? Rendering.AS_JSON
        : null;
  }
}
