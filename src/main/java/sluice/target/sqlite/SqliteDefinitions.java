package sluice.target.sqlite;

import sluice.schema.Storage;
import sluice.target.Link;
import sluice.target.NewColumn;
import sluice.target.TableName;
import sluice.target.sql.Definitions;
import sluice.target.sql.Quoting;

/** SQLite has no COMMENT ON, but it keeps a definition's text, comments included. */
final class SqliteDefinitions extends Definitions {
  /** Tells a key that Sluice made from an INTEGER PRIMARY KEY that is meant to number the rows. */
  static final String DECLARED = "Type declared to Sluice";

  SqliteDefinitions(Link link, Quoting quoting) {
    super(link, quoting);
  }

  @Override
  public boolean rollsBack() {
    return true;
  }

  @Override
  protected String type(Storage storage, boolean keyed) {
    return DeclaredType.name(storage);
  }

  /** The comment comes first, because ADD COLUMN may drop one at the end. */
  @Override
  protected String column(NewColumn column, TableName table, boolean keyed) {
    String definition = super.column(column, table, keyed);
    return column.inferred() || keyed
        ? "/* " + (column.inferred() ? INFERRED : DECLARED) + " */ " + definition
        : definition;
  }
}
