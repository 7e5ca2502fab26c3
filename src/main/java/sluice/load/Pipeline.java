package sluice.load;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sluice.csv.Chunk;
import sluice.csv.ChunkReader;

/**
 * Works on a file's chunks in parallel and hands the results over in file order. One thread cuts
 * chunks, and waits while the window is full, so memory does not depend on the file's size.
 */
final class Pipeline<T> implements AutoCloseable {
  /** How many chunks of the usual size can be cut and not yet consumed. */
  static final int WINDOW = Math.min(Runtime.getRuntime().availableProcessors() + 2, 6);

  /** A chunk with an outsize record counts once for each so many characters. */
  private static final int USUAL_CHARS = 1_100_000;

  /** A chunk at work; with none, the end of the file or the failure to read it. */
  private record Job<T>(@Nullable Chunk chunk, int weight, CompletableFuture<@Nullable T> result) {}

  private final Workers workers;
  private final Semaphore window = new Semaphore(WINDOW);
  private final BlockingQueue<Job<T>> jobs = new LinkedBlockingQueue<>();
  private final CompletableFuture<Void> cutter;
  private @Nullable Job<T> current;
  private volatile boolean closed;

  /** Starts at the chunk with this index. The pipeline closes the reader. */
  Pipeline(ChunkReader reader, int first, Function<Chunk, T> work, Workers workers) {
    this.workers = workers;
    this.cutter = CompletableFuture.runAsync(() -> cut(reader, first, work), workers.executor());
  }

  private void cut(ChunkReader reader, int first, Function<Chunk, T> work) {
    CompletableFuture<@Nullable T> end = new CompletableFuture<>();
    try (reader) {
      for (Chunk next = reader.next(); next != null && !closed; next = reader.next()) {
        workers.requireRunning();
        Chunk chunk = next;
        if (chunk.index() < first) {
          chunk.release();
          continue;
        }
        int weight = Math.min(WINDOW, 1 + chunk.chars() / USUAL_CHARS);
        window.acquireUninterruptibly(weight);
        jobs.add(
            new Job<>(
                chunk,
                weight,
                CompletableFuture.<@Nullable T>supplyAsync(
                    () -> closed ? null : work.apply(chunk), workers.executor())));
      }
      end.complete(null);
    } catch (RuntimeException | Error e) {
      end.completeExceptionally(e);
    }
    jobs.add(new Job<>(null, 0, end));
  }

  /** The next chunk's result, or null after the last. The chunk before it is gone by then. */
  @Nullable T next() {
    if (current != null) {
      if (current.chunk() != null) {
        current.chunk().release();
      }
      window.release(current.weight());
    }
    try {
      Job<T> job = jobs.take();
      current = job;
      workers.requireRunning();
      return job.result().join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Workers.stopped();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Waits until no thread works on a chunk any more, so that what they use can be closed. */
  @Override
  public void close() {
    closed = true;
    window.release(WINDOW);
    cutter.join();
    if (current != null) {
      jobs.add(current);
    }
    for (Job<T> job : jobs) {
      job.result().handle((result, failure) -> true).join();
    }
  }
}
