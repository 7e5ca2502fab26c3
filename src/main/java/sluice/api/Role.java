package sluice.api;

import java.util.Locale;

/** What a key may do. Each role includes those before it. */
public enum Role {
  READ,
  LOAD,
  ADMIN;

  String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
