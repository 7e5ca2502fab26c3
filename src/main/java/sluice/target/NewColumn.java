package sluice.target;

import sluice.schema.Storage;

/**
 * A column to be made.
 *
 * @param inferred whether Sluice chose its type, which the table is to remember
 */
public record NewColumn(String name, Storage storage, boolean required, boolean inferred) {}
