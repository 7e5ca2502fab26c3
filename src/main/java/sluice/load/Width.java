package sluice.load;

import sluice.csv.Layout;

/** How many cells a record may have. It may stop before columns that have no name. */
record Width(int least, int most) {

  static Width of(Layout layout) {
    return new Width(layout.fewestCells(), layout.header().size());
  }

  boolean allows(int cells) {
    return cells >= least && cells <= most;
  }
}
