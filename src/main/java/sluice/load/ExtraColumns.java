package sluice.load;

import java.util.List;
import sluice.schema.Suggestion;

/** What becomes of a file's column that matches nothing. */
public enum ExtraColumns {
  FAIL,
  IGNORE,
  ADD;

  /** The ways out of {@link #FAIL}. */
  static final List<Suggestion> SUGGESTIONS =
      List.of(
          Suggestion.of("Leave the extra columns out", "extraColumns", "ignore"),
          Suggestion.of("Add them to the table", "extraColumns", "add"));
}
