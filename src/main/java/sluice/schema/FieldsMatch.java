package sluice.schema;

import java.util.Locale;

/** How a file's columns must agree with a schema's fields. */
public enum FieldsMatch {
  EXACT,
  EQUAL,
  SUBSET,
  SUPERSET,
  PARTIAL;

  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean needsEveryField() {
    return this != SUPERSET && this != PARTIAL;
  }

  public boolean allowsOtherColumns() {
    return this == SUBSET || this == PARTIAL;
  }
}
