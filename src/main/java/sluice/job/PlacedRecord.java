package sluice.job;

import java.util.List;
import java.util.stream.IntStream;
import sluice.job.PlacedError.Place;
import sluice.load.Rejection;

/** A rejected record with its chunk, and how many of that chunk's come before it. */
record PlacedRecord(Place place, Rejection rejection) {
  private static final int ERROR_BYTES = 300;

  static List<PlacedRecord> in(ChunkRow chunk) {
    List<Rejection> all = chunk.report().rejections();
    return IntStream.range(0, all.size())
        .mapToObj(offset -> new PlacedRecord(new Place(chunk.index(), offset), all.get(offset)))
        .toList();
  }

  /** Roughly what it adds to a page. */
  long bytes() {
    return rejection.text().length + (long) rejection.errors().size() * ERROR_BYTES;
  }
}
