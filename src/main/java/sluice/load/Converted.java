package sluice.load;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import sluice.csv.Chunk;
import sluice.schema.Batch;

/** A chunk on its way into the table. A record's number in the chunk is its row in the batch. */
final class Converted {
  private final Chunk chunk;
  private final Batch batch;
  private final int[] rows;
  private final List<Rejection> rejections;
  private int updated;

  Converted(Chunk chunk, Batch batch, int[] rows, List<Rejection> rejections) {
    this.chunk = chunk;
    this.batch = batch;
    this.rows = rows;
    this.rejections = rejections;
  }

  static Rejection rejection(Chunk chunk, int record, List<RowError> errors, boolean retry) {
    return new Rejection(
        chunk.line(record), chunk.number(record), chunk.text(record), errors, retry);
  }

  Chunk chunk() {
    return chunk;
  }

  Batch batch() {
    return batch;
  }

  /** Those whose every value was good. */
  int[] rows() {
    return rows;
  }

  void refused(int row, RowError error, boolean retry) {
    rejections.add(rejection(chunk, row, List.of(error), retry));
  }

  void updated(int count) {
    updated += count;
  }

  ChunkReport report() {
    return revise(
        new ChunkReport(
            chunk.index(),
            chunk.firstLine(),
            chunk.lastLine(),
            chunk.size(),
            chunk.skipped(),
            0,
            List.of()),
        List.of());
  }

  /**
   * The report of a chunk after these of its records had a second turn, with the others'
   * rejections.
   */
  ChunkReport revise(ChunkReport first, List<Rejection> others) {
    List<Rejection> all = new ArrayList<>(others);
    all.addAll(rejections);
    all.sort(Comparator.comparingLong(Rejection::line));
    return first.with(all, updated);
  }
}
