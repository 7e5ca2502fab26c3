package sluice.target.postgres;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import sluice.schema.Batch;
import sluice.target.Clashes;
import sluice.target.Key;

/** Compares a batch's keys with the table's and with each other, in one query for each key. */
final class KeyScreen {
  /** LIMIT keeps the planner from hashing the whole table for each batch. */
  private static final String QUERY =
      """
      select n, case when stored then %d else first end from (
        select n, (select true from %s t where %s limit 1) as stored,
          min(n) over same as first, count(*) over same as rows
        from %s s where num_nulls(%s) = 0 window same as (partition by %5$s)) keyed
      where stored or rows > 1""";

  private final Destination to;
  private final List<Key> keys;
  private final Scratch scratch;

  KeyScreen(Destination to) {
    this.to = to;
    this.keys =
        to.relation().table().keys().stream()
            .filter(key -> to.columns().containsAll(key.columns()))
            .toList();
    int[] columns =
        keys.stream()
            .flatMap(key -> key.columns().stream())
            .mapToInt(to.columns()::indexOf)
            .distinct()
            .toArray();
    this.scratch = new Scratch(to, "sluice_keys", columns);
  }

  List<Clashes> clashes(Batch batch, int[] rows) {
    if (keys.isEmpty()) {
      return List.of();
    }
    return scratch.with(batch, rows, "", () -> keys.stream().map(this::clashes).toList());
  }

  private Clashes clashes(Key key) {
    Relation relation = to.relation();
    Map<Integer, Integer> groups = new HashMap<>();
    String query =
        QUERY.formatted(
            Clashes.IN_TABLE,
            // A key does not reach into the tables that inherit from its own.
            (relation.kind().equals("r") ? "only " : "") + relation.sqlName(),
            to.sameKey(key.columns(), false),
            scratch.sqlName(),
            to.scratchValues(key.columns()));
    to.link().scan(query, 0, row -> groups.put(row.getInt(1), row.getInt(2)) == null);
    return new Clashes(key, groups);
  }

  void drop() {
    scratch.drop();
  }
}
