package sluice.target.sql;

import java.util.ArrayList;
import java.util.List;
import sluice.schema.Batch;
import sluice.schema.Storage;

/**
 * Something that a column cannot hold although its {@link Storage} does not say so, and that its
 * database would change and not refuse.
 *
 * @param column among the batch's
 * @param why ends a sentence that begins with the value, such as "is too long for the column"
 */
public record Limit(int column, Test allows, String why) {

  /** A test of a cell that is not null. */
  @FunctionalInterface
  public interface Test {
    boolean test(Batch batch, int cell);
  }

  /** Keeps NaN and the infinities out of each of these columns that holds numbers. */
  public static List<Limit> finite(List<Storage> columns) {
    String why = "is no finite number, and the column holds only those";
    List<Limit> limits = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i) instanceof Storage.Floating) {
        limits.add(
            new Limit(
                i,
                (batch, cell) -> Double.isFinite(Double.longBitsToDouble(batch.getLong(cell))),
                why));
      } else if (columns.get(i) instanceof Storage.Decimal) {
        limits.add(
            new Limit(i, (batch, cell) -> !batch.hasBytes(cell) || endsInDigit(batch, cell), why));
      }
    }
    return limits;
  }

  private static boolean endsInDigit(Batch batch, int cell) {
    return Character.isDigit(batch.bytes()[batch.offset(cell) + batch.length(cell) - 1]);
  }
}
