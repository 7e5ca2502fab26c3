package sluice.target;

import java.util.List;

/**
 * What a report asks of one table.
 *
 * @param conditions a row must meet them all
 * @param grouped whether rows that agree in the outputs without an aggregate become one
 */
public record Selection(
    List<Output> outputs, List<Condition> conditions, List<Sort> sorts, boolean grouped) {

  /** Nulls come last in either direction. */
  public record Sort(Output by, boolean descending) {}

  /** These columns of the rows that meet the conditions. */
  public static Selection of(List<Column> columns, List<Condition> conditions) {
    return new Selection(columns.stream().map(Output::of).toList(), conditions, List.of(), false);
  }

  public List<Column> columns() {
    return outputs.stream().map(Output::result).toList();
  }

  public boolean isOrdered() {
    return grouped || !sorts.isEmpty();
  }
}
