package sluice.embedded;

/** The server's roles. Each owns the database of the same name. */
enum Role {
  SUPERUSER("postgres"),
  STATE("sluice_state"),
  DEFAULT("sluice");

  private final String sqlName;

  Role(String sqlName) {
    this.sqlName = sqlName;
  }

  String sqlName() {
    return sqlName;
  }
}
