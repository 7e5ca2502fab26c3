package sluice.schema;

import org.jspecify.annotations.Nullable;

/**
 * Evidence from outside a column, which counts only where the column's own cells leave a doubt.
 *
 * @param elsewhere the shapes by which other columns prove a decimal comma
 * @param original the column's spelling in the file whose rejects these are
 */
record Hints(Habit habit, int elsewhere, @Nullable Spelling original) {

  /** What the file as a whole says of its numbers. */
  enum Habit {
    /** Commas part the cells, so whoever wrote them has a decimal point. */
    COMMA_DELIMITED,
    /** Any delimiter but a comma or semicolon. */
    NEUTRAL,
    /** Semicolons part the cells, or some column has decimal commas or dotted dates. */
    CONTINENTAL;

    static Habit of(String delimiter) {
      return switch (delimiter.strip()) {
        case "," -> COMMA_DELIMITED;
        case ";" -> CONTINENTAL;
        default -> NEUTRAL;
      };
    }
  }

  @Nullable DateOrder order() {
    return original == null ? null : original.dateOrder();
  }

  /** The original's decimal mark, if its cells showed one. */
  @Nullable Character decimalChar() {
    boolean shown = original != null && (Shape.bits(original.basis().seen()) & Marks.ANY) != 0;
    return original != null && shown ? original.decimalChar() : null;
  }
}
