package sluice.target.postgres;

import java.util.List;
import java.util.LongSummaryStatistics;
import sluice.schema.Batch;
import sluice.schema.Storage;

/** Keeps the sequences of serial and identity columns ahead of the ids that a file brings. */
final class Sequences {
  private record Counter(int column, long oid, String sqlName, LongSummaryStatistics ids) {}

  private final Destination to;
  private final List<Counter> counters;

  Sequences(Destination to) {
    this.to = to;
    this.counters =
        to
            .link()
            .list(
                Relation.WITH_FAMILY
                    + """
                    select distinct a.attname, q.seqrelid, q.seqrelid::regclass::text
                    from pg_attribute a, lateral (
                      select objid from pg_depend
                      where classid = 'pg_class'::regclass and refclassid = classid
                        and refobjid = a.attrelid and refobjsubid = a.attnum and deptype = 'i'
                      union all
                      select d.refobjid from pg_attrdef v
                      join pg_depend d on d.classid = 'pg_attrdef'::regclass and d.objid = v.oid
                      where v.adrelid = a.attrelid and v.adnum = a.attnum
                        and d.refclassid = 'pg_class'::regclass) used(oid)
                    join pg_sequence q on q.seqrelid = used.oid
                    where a.attrelid = any (array(
                        select oid from family union select pg_partition_root(oid) from family))
                      and (a.atthasdef or a.attidentity <> '')""",
                row ->
                    new Counter(
                        to.columns().indexOf(row.getString(1)),
                        row.getLong(2),
                        row.getString(3),
                        new LongSummaryStatistics()),
                to.relation().oid())
            .stream()
            .filter(counter -> counter.column() >= 0 && countsIn(to, counter.column()))
            .toList();
  }

  private static boolean countsIn(Destination to, int column) {
    Storage storage = to.relation().attribute(to.columns().get(column)).type().storage();
    return storage instanceof Storage.Whole || storage instanceof Storage.Decimal;
  }

  void written(Batch batch, int row) {
    for (Counter counter : counters) {
      int cell = row * batch.width() + counter.column();
      if (!batch.isNull(cell) && !batch.hasBytes(cell)) {
        long id = batch.getLong(cell);
        for (int scale = batch.scale(cell); scale > 0; scale--) {
          id /= 10;
        }
        counter.ids().accept(id);
      }
    }
  }

  void written(Batch batch, int[] rows) {
    if (!counters.isEmpty()) {
      for (int row : rows) {
        written(batch, row);
      }
    }
  }

  /** Never moves one back. No rollback undoes this, so it comes last. */
  void advance() {
    for (Counter counter : counters) {
      if (counter.ids().getCount() > 0) {
        to.link()
            .holds(
                """
                select setval(seqrelid, id) is not null from pg_sequence, lateral (
                  select case when seqincrement > 0 then least(?, seqmax)
                         else greatest(?, seqmin) end) furthest(id)
                where seqrelid = ?::bigint::oid and exists (
                  select from %s where id = last_value and not is_called
                    or sign(id::numeric - last_value) = sign(seqincrement))"""
                    .formatted(counter.sqlName()),
                counter.ids().getMax(),
                counter.ids().getMin(),
                counter.oid());
      }
    }
  }
}
