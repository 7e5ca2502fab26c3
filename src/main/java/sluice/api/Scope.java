package sluice.api;

import java.util.List;
import java.util.Optional;

/** The connections and tables that a caller is limited to. */
final class Scope {
  static final Scope ALL = new Scope();

  private Scope() {}

  /** Reads the limits of the key whose settings start with {@code setting}. */
  static Scope of(
      String setting, Optional<List<String>> connections, Optional<List<String>> tables) {
    if (connections.isPresent() || tables.isPresent()) {
      throw new IllegalArgumentException(
          setting + " cannot be limited to connections or tables. Remove that setting.");
    }
    return ALL;
  }
}
