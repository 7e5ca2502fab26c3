package sluice.target.postgres;

import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.postgresql.copy.CopyIn;
import sluice.Microbenchmark;
import sluice.benchmark.Batches;
import sluice.benchmark.Shape;
import sluice.schema.Batch;

/** Encoding a batch for {@code COPY}, with no server to read it. */
public class CopyBenchmark extends Microbenchmark {
  private static final Map<String, Wire> WIRES =
      Map.of(
          "bigint", Wire.INT8,
          "numeric", Wire.NUMERIC,
          "boolean", Wire.BOOL,
          "date", Wire.DATE,
          "timestamp", Wire.TIMESTAMP,
          "text", Wire.BYTES);
  private static final CopyIn NOWHERE =
      (CopyIn)
          Proxy.newProxyInstance(
              CopyIn.class.getClassLoader(),
              new Class<?>[] {CopyIn.class},
              (proxy, method, arguments) -> null);

  @Param public Shape shape;

  private final int[] rows = IntStream.range(0, COUNT).toArray();
  private final ByteBuffer buffer = ByteBuffer.allocate(CopyBuffer.SIZE);
  private Batch batch;
  private CopyFormat binary;
  private CopyFormat text;

  @Setup
  public void prepare() {
    batch = Batches.of(shape, COUNT);
    int[] columns = IntStream.range(0, batch.width()).toArray();
    List<Wire> wires = shape.types().stream().map(WIRES::get).toList();
    binary = new BinaryFormat(columns, wires);
    text = new TextFormat(columns, wires, '.');
  }

  @Benchmark
  public void binary() throws SQLException {
    binary.write(batch, rows, false, new CopyBuffer(buffer, NOWHERE));
  }

  @Benchmark
  public void text() throws SQLException {
    text.write(batch, rows, false, new CopyBuffer(buffer, NOWHERE));
  }
}
