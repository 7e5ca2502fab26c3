package sluice.csv;

/**
 * A part of the dialect that the head of a file could not show, and a later record may disprove.
 */
public enum Guess {
  /** UTF-8, since the head is ASCII. */
  ENCODING,
  /** A delimiter that the head lacks, since the file has one column. */
  DELIMITER,
  /** The double quote, although no cell was quoted. */
  QUOTE,
  /** No escape, although no quote was doubled. */
  ESCAPE
}
