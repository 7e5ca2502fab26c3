package sluice.load;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import sluice.csv.Chunk;
import sluice.schema.Batch;
import sluice.schema.Storage;
import sluice.target.Column;
import sluice.target.Table;
import sluice.target.TargetException;

/**
 * Converts chunks on any thread, for the columns that a table really has, and reuses the batches.
 */
final class Converters {
  private final Plan plan;
  private final LoadRequest request;
  private final List<String> columns;
  private final List<Storage> storages;
  private final Queue<Converter.Tools> idle = new ConcurrentLinkedQueue<>();
  private final Map<Batch, Converter.Tools> owners = new ConcurrentHashMap<>();

  /** Takes the plan's written columns, perhaps followed by a staging table's position. */
  Converters(Plan plan, LoadRequest request, Table table, List<String> columns) {
    this.plan = plan;
    this.request = request;
    this.columns = columns;
    this.storages = storages(table);
  }

  private List<Storage> storages(Table table) {
    return columns.stream()
        .map(name -> table.column(name).map(Column::storage).orElseThrow(() -> changed(table)))
        .toList();
  }

  /**
   * Binary values carry no type, so a column that has changed would take them as something else.
   */
  void requireUnchanged(Table table) {
    if (!storages(table).equals(storages)) {
      throw changed(table);
    }
  }

  private static TargetException changed(Table table) {
    return new TargetException(
        TargetException.Kind.CONTENTION,
        "The columns of " + table.name() + " were changed during the load.",
        null);
  }

  Converted convert(Chunk chunk) {
    Converter.Tools tools = idle.poll();
    if (tools == null) {
      tools = new Converter.Tools(plan, storages, request);
      owners.put(tools.batch(), tools);
    }
    return Converter.convert(chunk, tools);
  }

  /** Takes back a batch that has been written. */
  void release(Converted converted) {
    idle.add(Objects.requireNonNull(owners.get(converted.batch())));
  }
}
