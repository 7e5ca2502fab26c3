package sluice.target.postgres;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import sluice.target.Key;

/** The SQL that updates the row with a record's key, for one record or a set of them. */
final class Upsert {
  /** No rollback undoes a sequence, so this one tells at which row a set failed. */
  private static final String PROGRESS = "pg_temp.sluice_row";

  private final WrittenTable to;
  private final Traits traits;
  private final Key key;
  private final List<String> changed;
  private final String sameKey;
  private final boolean comparesOnlyKey;
  private boolean counting;

  Upsert(WrittenTable to, Traits traits, List<String> keyColumns) {
    this.to = to;
    this.traits = traits;
    this.key =
        to.relation().table().keys().stream()
            .filter(key -> Set.copyOf(key.columns()).equals(Set.copyOf(keyColumns)))
            .findFirst()
            .orElseThrow();
    // Such a column cannot be updated, so a record with another value in it finds no row to update
    // and is refused as a duplicate.
    List<String> fixed =
        to.link()
            .list(
                "select attname from pg_attribute where attrelid = ?::bigint::oid and attidentity = 'a'",
                row -> row.getString(1),
                to.relation().oid());
    List<String> compared =
        to.columns().stream()
            .filter(name -> keyColumns.contains(name) || fixed.contains(name))
            .toList();
    this.comparesOnlyKey = compared.size() == keyColumns.size();
    this.changed = to.columns().stream().filter(name -> !compared.contains(name)).toList();
    this.sameKey = to.sameKey(compared, to.relation().keysWithEqualNulls().contains(key.name()));
  }

  /** A PL/pgSQL statement that sets FOUND if the table has the key of the record {@code s}. */
  String updateOne() {
    String table = to.relation().own();
    if (changed.isEmpty()) {
      return "perform from %s t where %s".formatted(table, sameKey);
    }
    String assignments =
        changed.stream()
            .map(name -> Quote.name(name) + " = " + to.scratchValue(name))
            .collect(joining(", "));
    return "update %s t set %s where %s".formatted(table, assignments, sameKey);
  }

  /** The condition that {@link #updateOne} changed nothing although the key is there. */
  String updateWasSwallowed() {
    return traits.singly()
        ? "exists (select from %s t where %s)".formatted(to.relation().own(), sameKey)
        : "false";
  }

  /** ON CONFLICT takes no deferrable key, and only a plain table shows which rows it updated. */
  boolean worksBySets() {
    return comparesOnlyKey
        && !traits.singly()
        && to.relation().isPlain()
        && to.relation().deferrableKeys().isEmpty();
  }

  /** SQL for {@link #applySet}'s first use, which must run outside any savepoint. */
  String setUp() {
    boolean first = !counting;
    counting = true;
    return first ? "create temporary sequence " + PROGRESS + ";" : "";
  }

  /** The last row that a set has begun to write. */
  int lastRow() {
    return to.link()
        .first("select last_value - 1 from " + PROGRESS, row -> row.getInt(1))
        .orElseThrow();
  }

  void drop() {
    if (counting) {
      to.link().execute("drop sequence " + PROGRESS);
      counting = false;
    }
  }

  /**
   * A query that applies a whole scratch table and counts the inserts. Where it succeeds it equals
   * single statements, but it also fails where they would not: on a key that comes twice, and on a
   * default that breaks a constraint of a row that is only being updated.
   */
  String applySet(Scratch scratch) {
    String action =
        changed.isEmpty()
            ? "nothing"
            : changed.stream()
                .map(name -> Quote.name(name) + " = excluded." + Quote.name(name))
                .collect(joining(", ", "update set ", ""));
    return """
        with applied as (
          %s select %s from (select * from %s order by n offset 0) s where setval('%s', n + 1) > 0
          on conflict (%s) do %s returning t.xmax = 0 as inserted)
        select count(*) from applied where inserted"""
        .formatted(
            to.insertInto(),
            to.scratchValues(to.columns()),
            scratch.sqlName(),
            PROGRESS,
            Quote.names(key.columns()),
            action);
  }
}
