package sluice.target;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One database. Every method throws {@link TargetException} when the database fails it. */
public interface Target {

  /** The product and its version. Asking proves that the database answers. */
  String product();

  /** The tables and views that the connection can see, without Sluice's own. */
  List<TableName> tables();

  /** Finds a table by its exact name, else by the only name that differs in letter case. */
  Optional<Table> describe(TableName name);

  RowPage rows(Table table, @Nullable String cursor, int limit);

  void run(TableCommand command, Table table);

  NameRules nameRules();

  /** Whether one load keeps all others waiting, whatever their table. It asks no database. */
  boolean hasOneWriter();

  /** Begins one attempt's work. It does not yet touch the database. */
  Session open(Attempt attempt);
}
