package sluice.load;

import java.nio.LongBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import sluice.csv.TypedRecord;
import sluice.target.ForeignKey;

/**
 * Puts waiting records in an order in which they can load: file order, except that a record's
 * waiting parent is brought forward to go before it. All but a bit for each lies in a spool.
 */
final class ParentsFirst {
  // What is kept of each record, followed by the hash of its parent for each foreign key.
  private static final int LINE = 0;
  private static final int NUMBER = 1;
  private static final int START = 2;
  private static final int LENGTH = 3;
  private static final int PARENTS = 4;

  private final Spool spool;
  private final List<String> columns;
  private final List<ForeignKey> keys;
  private final List<KeyMap> owners;
  private final LongBuffer records;
  private final LongBuffer path;
  private int count;

  /** Takes the batches' columns, the table's keys to itself, and how many records will come. */
  ParentsFirst(Spool spool, List<String> columns, List<ForeignKey> keys, int most) {
    this.spool = spool;
    this.columns = columns;
    this.keys = keys;
    this.owners = keys.stream().map(key -> new KeyMap(spool, most)).toList();
    this.records = spool.longs((long) most * (PARENTS + keys.size()));
    this.path = spool.longs(most);
  }

  /** Takes the next records in file order. They are numbered from 0. */
  void add(Converted converted) {
    for (int row = 0; row < converted.chunk().size(); row++) {
      byte[] text = converted.chunk().text(row);
      records.put(converted.chunk().line(row)).put(converted.chunk().number(row));
      records.put(spool.append(text)).put(text.length);
      count++;
      for (int k = 0; k < keys.size(); k++) {
        records.put(KeyMap.hash(converted.batch(), row, columns, keys.get(k).columns()));
        long own = KeyMap.hash(converted.batch(), row, columns, keys.get(k).references());
        if (owners.get(k).get(own) == KeyMap.NONE) {
          owners.get(k).put(own, count);
        }
      }
    }
  }

  TypedRecord record(int index) {
    return new TypedRecord(
        get(index, LINE),
        get(index, NUMBER),
        spool.read(get(index, START), (int) get(index, LENGTH)));
  }

  private long get(int index, int field) {
    return records.get(index * (PARENTS + keys.size()) + field);
  }

  /** Through a view the keys are unknown. What had to wait most likely came before its parent. */
  void inOrder(IntConsumer next) {
    BitSet seen = new BitSet();
    for (int i = 0; i < count; i++) {
      int first = keys.isEmpty() ? count - 1 - i : i;
      int depth = 0;
      if (!seen.get(first)) {
        seen.set(first);
        path.put(depth++, first);
      }
      while (depth > 0) {
        int parent = unseenParent((int) path.get(depth - 1), seen);
        if (parent < 0) {
          next.accept((int) path.get(--depth));
        } else {
          seen.set(parent);
          path.put(depth++, parent);
        }
      }
    }
  }

  private int unseenParent(int index, BitSet seen) {
    for (int k = 0; k < keys.size(); k++) {
      int parent = (int) owners.get(k).get(get(index, PARENTS + k)) - 1;
      if (parent >= 0 && !seen.get(parent)) {
        return parent;
      }
    }
    return -1;
  }
}
