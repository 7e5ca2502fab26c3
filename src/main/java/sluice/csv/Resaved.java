package sluice.csv;

/**
 * Finds the dialect of a rejects file that has come back. Its rows were the bad ones, so they are
 * poor evidence: the original's dialect stands unless the file was plainly saved in another.
 */
final class Resaved {
  private Resaved() {}

  static Trial choose(Trials trials, Layout original) {
    Dialect was = original.dialect();
    Dialect usual = trials.named().withDelimiter(was.delimiter(), was.skipInitialSpace());
    Trial same = trials.of(usual.withQuoting(was.quoteChar(), was.escapeChar()));
    if (!hasWidth(same, original)) {
      return Delimiters.USUAL.stream()
          .filter(delimiter -> trials.isCandidate(delimiter) && !delimiter.equals(was.delimiter()))
          .map(trials::of)
          .filter(other -> hasWidth(other, original) || isWider(other, same))
          .findFirst()
          .orElse(same);
    }
    if (!usual.isFree(usual.delimiter())) {
      return same;
    }
    // A spreadsheet writes doubled double quotes, whatever it read.
    Trial requoted = trials.of(usual);
    Tally before = Tally.of(same.grid());
    Tally after = Tally.of(requoted.grid());
    boolean quoted =
        after.doubled > before.doubled
            || (after.quotedRows == after.rows && before.quotedRows == 0);
    return after.bad < before.bad || (after.bad == before.bad && quoted) ? requoted : same;
  }

  private static boolean hasWidth(Trial trial, Layout original) {
    Outline outline = trial.outline();
    return outline.hasHeader()
        ? original.allows(outline.names().size())
        : outline.records().stream().anyMatch(row -> original.allows(row.width()));
  }

  /** Columns may have been added or removed too. */
  private static boolean isWider(Trial other, Trial same) {
    return same.outline().names().size() == 1 && other.outline().names().size() > 1;
  }
}
