package sluice.load;

import java.util.List;
import sluice.csv.Layout;

/** How many cells a record may have. It may stop before columns that have no name. */
record Width(int least, int most) {

  static Width of(Layout layout) {
    List<String> header = layout.header();
    int least = header.size();
    while (!layout.dialect().headerRows().isEmpty()
        && least > 1
        && header.get(least - 1).isBlank()) {
      least--;
    }
    return new Width(least, header.size());
  }

  boolean allows(int cells) {
    return cells >= least && cells <= most;
  }
}
