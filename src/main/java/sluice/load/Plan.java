package sluice.load;

import java.util.List;
import sluice.csv.Layout;
import sluice.schema.Note;
import sluice.target.NewColumn;
import sluice.target.NewTable;
import sluice.target.TableName;

/**
 * Everything that was decided about a load before its first row. It is stored, so that a resumed
 * job reads the rest of the file in the same way.
 *
 * @param create whether the table is new
 * @param blanks the positions of the file's columns that have neither a name nor a value
 */
public record Plan(
    Layout layout,
    TableName table,
    boolean create,
    List<PlannedColumn> columns,
    List<Integer> blanks,
    Keys keys,
    List<Note> notes) {

  /**
   * Keys, by their columns' names.
   *
   * @param primary of a new table
   * @param unique of a new table
   * @param upsert none in another mode
   */
  public record Keys(List<String> primary, List<List<String>> unique, List<String> upsert) {}

  List<PlannedColumn> written() {
    return columns.stream().filter(PlannedColumn::written).toList();
  }

  List<String> writtenNames() {
    return written().stream().map(PlannedColumn::name).toList();
  }

  List<NewColumn> newColumns() {
    return columns.stream().filter(PlannedColumn::create).map(PlannedColumn::definition).toList();
  }

  NewTable newTable() {
    return new NewTable(table, newColumns(), keys.primary(), keys.unique());
  }
}
