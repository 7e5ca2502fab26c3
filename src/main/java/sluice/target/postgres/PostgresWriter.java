package sluice.target.postgres;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sluice.schema.Batch;
import sluice.target.Clashes;
import sluice.target.TargetException;
import sluice.target.WriteResult;
import sluice.target.WriteResult.Refused;
import sluice.target.WriteResult.Written;
import sluice.target.Writer;

/** Writes by the quickest way that equals single statements: COPY, ON CONFLICT or a loop. */
final class PostgresWriter implements Writer {
  private static final String KEY_TWICE = "21000";

  private final WrittenTable to;
  private final Traits traits;
  private final @Nullable Upsert upsert;
  private final Copy copy;
  private final Scratch scratch;
  private final Refusals refusals;
  private final RowLoop loop;
  private final Sequences sequences;
  private @Nullable KeyScreen screen;
  private boolean upsertBySets;

  /** The row at which the last set failed. If it loads on its own, sets do not suit the table. */
  private int suspect = Refused.UNKNOWN;

  PostgresWriter(WrittenTable to, List<String> upsertKey) {
    Relation relation = to.relation();
    this.to = to;
    this.traits = Traits.of(to.link(), relation, !upsertKey.isEmpty());
    if (!traits.scratchAllowed() && (traits.singly() || !upsertKey.isEmpty())) {
      throw new TargetException(
          TargetException.Kind.PRIVILEGE,
          "This load needs a temporary table. Grant the connection's role TEMPORARY on the database.",
          null);
    }
    this.upsert = upsertKey.isEmpty() ? null : new Upsert(to, traits, upsertKey);
    this.upsertBySets = upsert != null && upsert.worksBySets();
    String destination = relation.sqlName() + " (" + Quote.names(to.columns()) + ")";
    this.copy =
        new Copy(to.link(), destination, to.allColumns(), relation.wires(to.columns()), false);
    this.scratch = new Scratch(to, "sluice_rows", to.allColumns());
    this.sequences = new Sequences(to);
    this.refusals = new Refusals(to, sequences);
    this.loop = new RowLoop(to, scratch, refusals, upsert);
  }

  @Override
  public WriteResult write(Batch batch, int[] rows) {
    WriteResult result;
    try {
      if (upsert != null && upsertBySets) {
        result = upsertSet(upsert, batch, rows);
      } else if (upsert != null || traits.singly()) {
        result = singly(batch, rows);
      } else {
        result = copy(batch, rows);
      }
    } catch (TargetException e) {
      return refusals.of(e, batch, rows);
    }
    if (result instanceof Written) {
      sequences.written(batch, rows);
    }
    return result;
  }

  private WriteResult copy(Batch batch, int[] rows) {
    long stored = to.savepoint().attempt("", () -> copy.send(batch, rows));
    if (stored == rows.length) {
      return new Written(0);
    }
    // No trigger is in sight, but a foreign table's server may have its own.
    to.savepoint().undo();
    return singly(batch, rows);
  }

  private WriteResult singly(Batch batch, int[] rows) {
    Each result = loop.apply(batch, rows, false);
    return result.refused().isEmpty() ? new Written(result.updated()) : result.refused().get(0);
  }

  /**
   * A set only points at a row. The loop has the last word on it, and on a key that comes twice.
   */
  private WriteResult upsertSet(Upsert upsert, Batch batch, int[] rows) {
    if (rows.length == 1) {
      WriteResult result = singly(batch, rows);
      upsertBySets = !(result instanceof Written && rows[0] == suspect);
      suspect = Refused.UNKNOWN;
      return result;
    }
    try {
      int inserted =
          scratch.with(
              batch,
              rows,
              upsert.setUp(),
              () -> to.link().first(upsert.applySet(scratch), row -> row.getInt(1)).orElseThrow());
      return new Written(rows.length - inserted);
    } catch (TargetException e) {
      if (Faults.state(e).equals(KEY_TWICE)) {
        return singly(batch, rows);
      }
      Refused refused = refusals.of(e, batch, rows);
      // A foreign key is checked only after the last row.
      boolean asWritten = !Faults.state(e).equals(Faults.FOREIGN_KEY_VIOLATION);
      suspect = asWritten && refused.row() == Refused.UNKNOWN ? upsert.lastRow() : refused.row();
      return new Refused(refused.refusal(), suspect);
    }
  }

  @Override
  public Each writeEach(Batch batch, int[] rows) {
    int judged = -1;
    // An error that the loop does not know may prove to be a row's, and is then known.
    while (traits.scratchAllowed() && judged < refusals.seen().length) {
      judged = refusals.seen().length;
      try {
        Each result = loop.apply(batch, rows, true);
        sequences.written(batch, result.applied(rows));
        return result;
      } catch (TargetException e) {
        refusals.of(e, batch, rows);
      }
    }
    return Writer.super.writeEach(batch, rows);
  }

  @Override
  public List<Clashes> clashes(Batch batch, int[] rows) {
    if (upsert != null || traits.singly() || !traits.readable() || !traits.scratchAllowed()) {
      return List.of();
    }
    if (screen == null) {
      screen = new KeyScreen(to);
    }
    try {
      return screen.clashes(batch, rows);
    } catch (TargetException e) {
      // A key that the server cannot parse, which a write will find again.
      refusals.of(e, batch, rows);
      return List.of();
    }
  }

  @Override
  public void finish() {
    to.savepoint().release();
    if (upsert != null) {
      upsert.drop();
    }
    loop.drop();
    scratch.drop();
    if (screen != null) {
      screen.drop();
    }
    sequences.advance();
  }
}
