package sluice.target;

import sluice.schema.Storage;

/**
 * One column of a report.
 *
 * @param result its name and type
 * @param source the table's column; for a count of rows, the same as the result
 */
public record Output(Column result, Kind kind, Column source) {

  /** What is made of the source. */
  public enum Kind {
    VALUE,
    ROWS,
    COUNT,
    SUM,
    AVG,
    MIN,
    MAX
  }

  public static Output of(Column column) {
    return new Output(column, Kind.VALUE, column);
  }

  public static Output rows(String name) {
    Column count = computed(name, "", Storage.Whole.LONG, false);
    return new Output(count, Kind.ROWS, count);
  }

  public static Output aggregate(String name, Kind kind, Column source) {
    Storage total =
        source.storage() instanceof Storage.Floating
            ? new Storage.Floating(Double.SIZE)
            : Storage.Decimal.ANY;
    Column result =
        switch (kind) {
          case COUNT -> computed(name, "", Storage.Whole.LONG, false);
          case SUM, AVG -> computed(name, "", total, true);
          default -> computed(name, source.nativeType(), source.storage(), true);
        };
    return new Output(result, kind, source);
  }

  private static Column computed(String name, String type, Storage storage, boolean nullable) {
    return new Column(name, type, storage, nullable, false, true, false);
  }
}
