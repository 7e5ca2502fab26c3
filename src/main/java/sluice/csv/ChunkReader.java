package sluice.csv;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a file into chunks, on one thread. The same file, layout and limit always give the same
 * chunks, and at least one.
 */
public final class ChunkReader implements AutoCloseable {
  private static final int MAX_CELLS = 128 * 1024;

  private final Layout layout;
  private final int maxRecords;
  private final Body body;
  private final Queue<Records> spare = new ConcurrentLinkedQueue<>();
  private int index;
  private long recordsRead;
  private long skippedBefore;
  private boolean more;

  ChunkReader(Source source, Layout layout, int maxRecords) {
    this.layout = layout;
    this.maxRecords = Math.max(1, Math.min(maxRecords, MAX_CELLS / layout.header().size()));
    body = new Body(source, layout);
  }

  /** The next chunk, or null after the last. */
  public @Nullable Chunk next() {
    if (index == 0) {
      more = body.next();
    } else if (!more) {
      return null;
    }
    Records reused = spare.poll();
    Records records = reused == null ? new Records() : reused;
    RecordCursor cursor = body.cursor();
    long lastLine = layout.bodyLine() - 1;
    while (more && fits(records, cursor.length())) {
      cursor.copyTo(records);
      lastLine = cursor.lastLine();
      more = body.next();
    }
    Chunk.Place place =
        new Chunk.Place(
            index++,
            records.size() == 0 ? lastLine : records.line(0),
            lastLine,
            recordsRead + 1,
            body.skipped() - skippedBefore,
            more ? cursor.progress() : 1,
            !more);
    recordsRead += records.size();
    skippedBefore = body.skipped();
    return new Chunk(place, layout.dialect(), records, this::reuse);
  }

  @Override
  public void close() {
    body.close();
  }

  private boolean fits(Records records, int length) {
    return records.size() == 0
        || (records.size() < maxRecords && records.chars() + length < Records.USUAL_CHARS);
  }

  private void reuse(Records records) {
    if (records.text().length <= Records.USUAL_CHARS) {
      records.clear();
      spare.add(records);
    }
  }
}
