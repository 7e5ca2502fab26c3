package sluice.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A type that is parsed from a whole string, where the common ones have a scanner. Its values are
 * JSON trees, so that constraints treat them all alike. One thread only.
 */
interface Syntax {

  /** Given a cell and its value, the text from which a column's own converter reads that value. */
  interface Rendering extends BiFunction<String, JsonNode, String> {
    Rendering AS_WRITTEN = (cell, value) -> cell;
    Rendering AS_JSON = (cell, value) -> value.toString();
  }

  /** Null for text, and for a type with a scanner. */
  static @Nullable Syntax of(Field field) {
    String format = field.notation().format();
    Items items = field.items();
    return switch (field.type()) {
      case YEAR -> CalendarSyntax.YEAR;
      case YEARMONTH -> CalendarSyntax.YEAR_MONTH;
      case DURATION -> new DurationSyntax();
      case OBJECT -> new JsonSyntax("a JSON object", JsonNode::isObject, '{');
      case ARRAY -> new JsonSyntax("a JSON array", JsonNode::isArray, '[');
      case GEOJSON ->
          format == null
              ? new JsonSyntax("a GeoJSON object", GeoJson::isValid, null)
              : new JsonSyntax("a TopoJSON topology", GeoJson::isTopology, null);
      case GEOPOINT -> PointSyntax.of(format);
      default -> items == null ? null : new ListSyntax(items);
    };
  }

  /** Null if the text is malformed. */
  @Nullable JsonNode parse(String text);

  /** What a value is, for a message: {@code a year like 2024}. */
  String expected();

  /** Null if such a column cannot hold the type. Text columns take every cell as it is written. */
  @Nullable Rendering into(Storage column);

  /** Whether the column's own converter checks all of this syntax in a cell that starts so. */
  default boolean isLeftTo(Storage column, char first) {
    return false;
  }

  /** Where a value lies on each scale of the type. It keeps a bound only if it does so on all. */
  default List<BigDecimal> ranks(JsonNode value) {
    return List.of();
  }
}
