package sluice.load;

/** What becomes of a file's column that matches nothing. */
public enum ExtraColumns {
  FAIL,
  IGNORE,
  ADD
}
