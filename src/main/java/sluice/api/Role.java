package sluice.api;

/** What a key may do. Each role includes those before it. */
public enum Role {
  READ,
  LOAD,
  ADMIN
}
