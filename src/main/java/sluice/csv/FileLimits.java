package sluice.csv;

import sluice.schema.TableSchema;

/**
 * How much of a file Sluice is willing to read.
 *
 * @param unpackedBytes the most that a gzip or zip file may unpack to
 * @param unpackedRatio how many times its stored size a large one may unpack to
 */
public record FileLimits(long unpackedBytes, int unpackedRatio, int columns, Lengths lengths) {
  public static final int MOST_COLUMNS = TableSchema.MOST_FIELDS;

  /** For bytes that are in memory already, so that what is detected depends on no setting. */
  static final FileLimits WIDEST =
      new FileLimits(
          Long.MAX_VALUE,
          Integer.MAX_VALUE,
          MOST_COLUMNS,
          new Lengths(Lengths.LONGEST, Lengths.LONGEST));
}
