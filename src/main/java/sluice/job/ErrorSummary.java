package sluice.job;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import sluice.schema.ErrorCode;

/** Sums the chunks' error counts, and unpacks only the chunks that hold the first examples. */
final class ErrorSummary {
  private static final int EXAMPLES = 3;

  private final Map<FaultKind, ErrorGroup> groups = new LinkedHashMap<>();
  private final Map<Integer, List<ErrorGroup>> examplesIn = new TreeMap<>();

  private ErrorSummary() {}

  static List<ErrorGroup> of(Handle handle, UUID job) {
    ErrorSummary summary = new ErrorSummary();
    summary.count(handle, job);
    summary.examplesIn.forEach(
        (index, wanting) -> {
          if (wanting.stream().anyMatch(ErrorSummary::lacksExamples)) {
            Chunks.withErrors(handle, job, index, new ErrorFilter(index, null, null))
                .forEach(summary::takeExamples);
          }
        });
    return List.copyOf(summary.groups.values());
  }

  private void count(Handle handle, UUID job) {
    handle
        .select(
            """
            select f."column", f.code, sum(f.count), (array_agg(index order by index))[1 : ?]
            from latest_chunk, jsonb_to_recordset(faults) f("column" text, code text, count int)
            where job = ?
            group by 1, 2 order by 3 desc, 1, 2
            """,
            EXAMPLES,
            job)
        .reduceResultSet(
            this,
            (summary, row, context) -> {
              FaultKind kind = new FaultKind(row.getString(1), ErrorCode.valueOf(row.getString(2)));
              ErrorGroup group =
                  new ErrorGroup(kind.column(), kind.code(), row.getLong(3), new ArrayList<>());
              groups.put(kind, group);
              for (Integer index : (Integer[]) row.getArray(4).getArray()) {
                examplesIn.computeIfAbsent(index, key -> new ArrayList<>()).add(group);
              }
              return summary;
            });
  }

  private void takeExamples(ChunkRow chunk) {
    for (PlacedError placed : PlacedError.in(chunk)) {
      ErrorGroup group = groups.get(FaultKind.stored(placed.error()));
      // A running job may have revised the chunk since it was counted.
      if (group != null && lacksExamples(group)) {
        group.examples().add(placed.shown());
      }
    }
  }

  private static boolean lacksExamples(ErrorGroup group) {
    return group.examples().size() < Math.min(EXAMPLES, group.count());
  }
}
