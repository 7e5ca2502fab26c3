package sluice.target.mariadb;

import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import sluice.Microbenchmark;
import sluice.benchmark.Batches;
import sluice.benchmark.Shape;
import sluice.schema.Batch;

/** Encoding a batch for {@code LOAD DATA}, with no server to read it. */
public class RowStreamBenchmark extends Microbenchmark {
  @Param public Shape shape;

  private final int[] rows = IntStream.range(0, COUNT).toArray();
  private Batch batch;
  private RowStream stream;

  @Setup
  public void prepare() {
    batch = Batches.of(shape, COUNT);
    stream = new RowStream(batch.columns());
  }

  @Benchmark
  public long encode() throws IOException {
    return stream.of(batch, rows).transferTo(OutputStream.nullOutputStream());
  }
}
