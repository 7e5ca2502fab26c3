package sluice.target;

import java.util.List;
import sluice.schema.Batch;

/**
 * A test of one column's value.
 *
 * @param values from {@link Operands#read}: none for a test of null, else one or, for EQ, several
 */
public record Condition(Column column, Operator operator, List<Batch> values) {

  /** Only NE and NULL hold for a null. */
  public enum Operator {
    EQ,
    NE,
    LT,
    LE,
    GT,
    GE,
    CONTAINS,
    STARTS,
    NULL,
    NOT_NULL
  }
}
