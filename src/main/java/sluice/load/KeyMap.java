package sluice.load;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.nio.LongBuffer;
import java.util.List;
import sluice.schema.Batch;

/** A number for each of some key values, kept in a spool. A key is known by its 64-bit hash. */
final class KeyMap {
  /** Stands for no key and for no number. */
  static final long NONE = 0;

  private final LongBuffer slots;

  KeyMap(Spool spool, int most) {
    slots = spool.longs(4L * most + 2);
  }

  /** The hash of a row's values in some of the batch's columns, unless one is missing. */
  static long hash(Batch batch, int row, List<String> columns, List<String> key) {
    Hasher hasher = Hashing.murmur3_128().newHasher();
    for (String name : key) {
      int column = columns.indexOf(name);
      String text = column < 0 ? null : batch.text(row * batch.width() + column);
      if (text == null) {
        return NONE;
      }
      hasher.putUnencodedChars(text).putInt(text.length());
    }
    return hasher.hash().asLong();
  }

  long get(long key) {
    return slots.get(find(key) + 1);
  }

  void put(long key, long number) {
    if (key != NONE) {
      int slot = find(key);
      slots.put(slot, key).put(slot + 1, number);
    }
  }

  /** Changes the number of a key that has one. */
  void replace(long key, long number) {
    if (get(key) != NONE) {
      put(key, number);
    }
  }

  private int find(long key) {
    int slot = 2 * Math.floorMod(key, slots.capacity() / 2);
    while (slots.get(slot) != key && slots.get(slot) != NONE) {
      slot = (slot + 2) % slots.capacity();
    }
    return slot;
  }
}
