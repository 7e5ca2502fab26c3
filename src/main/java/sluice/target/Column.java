package sluice.target;

import sluice.schema.Storage;

/**
 * A column of a table that exists.
 *
 * @param nativeType the database's own name for its type
 * @param defaulted whether the database fills it when a row leaves it out
 * @param computed whether it cannot be written at all
 * @param inferred whether Sluice chose its type from a file's values
 */
public record Column(
    String name,
    String nativeType,
    Storage storage,
    boolean nullable,
    boolean defaulted,
    boolean computed,
    boolean inferred) {

  /** Whether every new row must bring a value for it. */
  public boolean required() {
    return !nullable && !defaulted && !computed;
  }
}
