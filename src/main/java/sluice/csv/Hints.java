package sluice.csv;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import sluice.schema.Names;

/**
 * What is known of a file before it is read.
 *
 * @param expected the names that its columns may have, as {@link Names#loose} writes them
 */
record Hints(DialectOptions options, Set<String> expected) {
  private static final int LONGEST_NAME = 500;

  static Hints of(DialectOptions options, Collection<String> names) {
    return new Hints(options, names.stream().map(Names::loose).collect(Collectors.toSet()));
  }

  /** How many different expected names are among these cells. */
  int known(List<String> cells) {
    if (expected.isEmpty()) {
      return 0;
    }
    return (int)
        cells.stream()
            .filter(cell -> !cell.isBlank() && cell.length() <= LONGEST_NAME)
            .map(Names::loose)
            .filter(expected::contains)
            .distinct()
            .count();
  }

  /** How many rows the header has, unless that is to be detected. */
  @Nullable Integer headerRowCount() {
    Layout original = options.original();
    List<Integer> rows = original == null ? options.headerRows() : original.dialect().headerRows();
    return rows == null ? null : rows.size();
  }
}
