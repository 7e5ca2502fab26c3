package sluice.schema;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The Table Schema types. */
public enum FieldType {
  STRING,
  INTEGER,
  NUMBER,
  BOOLEAN,
  DATE,
  TIME,
  DATETIME,
  YEAR,
  YEARMONTH,
  DURATION,
  OBJECT,
  ARRAY,
  LIST,
  GEOPOINT,
  GEOJSON,
  ANY;

  @JsonValue
  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether a value is just the cell's text. */
  boolean isText() {
    return this == STRING || this == ANY;
  }

  /** The type that describes a column's values best. */
  public static FieldType of(Storage storage) {
    if (storage instanceof Storage.Whole) {
      return INTEGER;
    } else if (storage instanceof Storage.Decimal || storage instanceof Storage.Floating) {
      return NUMBER;
    } else if (storage instanceof Storage.Bool) {
      return BOOLEAN;
    } else if (storage instanceof Storage.Date) {
      return DATE;
    } else if (storage instanceof Storage.Time) {
      return TIME;
    } else if (storage instanceof Storage.Timestamp) {
      return DATETIME;
    } else if (storage instanceof Storage.Interval) {
      return DURATION;
    } else if (storage instanceof Storage.Json) {
      return OBJECT;
    } else if (storage instanceof Storage.Array) {
      return ARRAY;
    }
    return storage instanceof Storage.Native || storage instanceof Storage.Tuple ? ANY : STRING;
  }
}
