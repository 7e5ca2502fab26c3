package sluice.api;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The connections and tables that a caller is limited to, as configured. Null is no limit. */
record Scope(@Nullable List<String> connections, @Nullable List<String> tables) {
  static final Scope ALL = new Scope(null, null);

  /** Reads the limits of the key whose settings start with {@code setting}. */
  static Scope of(
      String setting, Optional<List<String>> connections, Optional<List<String>> tables) {
    if (connections.isPresent() || tables.isPresent()) {
      throw new IllegalArgumentException(
          setting + " cannot be limited to connections or tables. Remove that setting.");
    }
    return ALL;
  }

  boolean limited() {
    return connections != null || tables != null;
  }
}
