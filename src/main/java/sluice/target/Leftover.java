package sluice.target;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change of definitions that no rollback undoes. The ledger names it before it is made. */
public sealed interface Leftover {

  /**
   * A table under a hidden name.
   *
   * @param publishAs its real name once its rows are committed; until then it is to be dropped
   */
  record Hidden(TableName table, @Nullable TableName publishAs) implements Leftover {}

  /** Columns that were added for rows that are not yet committed. */
  record Columns(TableName table, List<String> names) implements Leftover {}
}
