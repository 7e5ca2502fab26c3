package sluice.target.mariadb;

import java.util.List;
import sluice.schema.Storage;

/** How a column's values lie in a batch, as far as the bulk paths need to know. */
enum Form {
  WHOLE,
  DECIMAL,
  DOUBLE,
  DATE,
  TIME,
  DATETIME,
  UUID,
  BINARY,
  TEXT;

  static Form[] of(List<Storage> columns) {
    return columns.stream().map(Form::of).toArray(Form[]::new);
  }

  private static Form of(Storage storage) {
    if (storage instanceof Storage.Whole || storage instanceof Storage.Bool) {
      return WHOLE;
    } else if (storage instanceof Storage.Decimal) {
      return DECIMAL;
    } else if (storage instanceof Storage.Floating) {
      return DOUBLE;
    } else if (storage instanceof Storage.Date) {
      return DATE;
    } else if (storage instanceof Storage.Time) {
      return TIME;
    } else if (storage instanceof Storage.Timestamp) {
      return DATETIME;
    } else if (storage instanceof Storage.Uuid) {
      return UUID;
    }
    return storage instanceof Storage.Binary ? BINARY : TEXT;
  }
}
