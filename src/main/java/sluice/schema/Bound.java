package sluice.schema;

/** The constraints that limit a value's range. */
public enum Bound {
  MINIMUM("minimum", "at least"),
  MAXIMUM("maximum", "at most"),
  EXCLUSIVE_MINIMUM("exclusiveMinimum", "above"),
  EXCLUSIVE_MAXIMUM("exclusiveMaximum", "below");

  private final String property;
  private final String words;

  Bound(String property, String words) {
    this.property = property;
    this.words = words;
  }

  String property() {
    return property;
  }

  Fault broken(String limit) {
    return Fault.constraint("is not " + words + " " + limit + ".");
  }

  /** Whether a value passes, given how it compares to the limit. */
  boolean admits(int comparison) {
    return switch (this) {
      case MINIMUM -> comparison >= 0;
      case MAXIMUM -> comparison <= 0;
      case EXCLUSIVE_MINIMUM -> comparison > 0;
      case EXCLUSIVE_MAXIMUM -> comparison < 0;
    };
  }
}
