package sluice.target;

import sluice.schema.Field;
import sluice.schema.Storage;

/** A column of a query's result. Its name need not be unique. */
public record ResultColumn(String name, Storage storage) {

  /** A field that takes the column's canonical text. */
  public Field field() {
    return Field.of(name, storage, false, false);
  }
}
