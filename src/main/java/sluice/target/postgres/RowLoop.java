package sluice.target.postgres;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sluice.schema.Batch;
import sluice.target.Refusal;
import sluice.target.WriteResult.Refused;
import sluice.target.Writer.Each;

/**
 * Applies rows with one statement each, in a temporary function on the server, so that a row costs
 * some microseconds and not a round trip.
 */
final class RowLoop {
  private static final String FUNCTION = "pg_temp.sluice_apply";

  /**
   * Takes the errors that surely are a row's, and those that have been judged so before. Any other
   * ends the call, for {@link Refusals} to judge.
   */
  private static final String HANDLER =
      """
      exception when others then
        get stacked diagnostics state = returned_sqlstate, message = message_text,
          constraint_ = constraint_name, table_ = table_name, column_ = column_name;
        if not (left(state, 2) in ('22', '23', '44', 'P0') and state <> '2200H' or state = '54000'
                or array[state, message] && judged) then
          raise;
        end if;
        number := s.n;
        return next;""";

  /**
   * The result has a row for each refusal, and a last one with the count of updates. Plans are
   * cached while the table grows, so none may scan it because it was small at first.
   */
  private static final String CREATE =
      """
      create function %s(skip_refused boolean, judged text[])
      returns table (number integer, state text, message text, constraint_ text, table_ text,
                     column_ text)
      language plpgsql set enable_seqscan = off set jit = off as %s;""";

  private static final String BODY =
      """
      #variable_conflict use_column
      declare
        s %1$s;
        updated integer := 0;
      begin
        if skip_refused then
          for s in select * from %1$s order by n loop
            begin
              %2$s
            %3$s
            end;
          end loop;
        else
          begin
            for s in select * from %1$s order by n loop
              %2$s
            end loop;
          %3$s
          end;
        end if;
        number := updated;
        state := null;
        return next;
      end""";

  private static final String SWALLOWED =
      "raise '%s' using errcode = '%s';".formatted(Refusal.SWALLOWED.message(), Refusals.SWALLOWED);

  private record Answer(
      int number,
      @Nullable String state,
      String message,
      @Nullable String constraint,
      @Nullable String table,
      @Nullable String column) {}

  private final WrittenTable to;
  private final Scratch scratch;
  private final Refusals refusals;
  private final String create;
  private boolean made;

  RowLoop(WrittenTable to, Scratch scratch, Refusals refusals, @Nullable Upsert upsert) {
    this.to = to;
    this.scratch = scratch;
    this.refusals = refusals;
    String insert =
        "%s values (%s); if not found then %s end if;"
            .formatted(to.insertInto(), to.scratchValues(to.columns()), SWALLOWED);
    String apply =
        upsert == null
            ? insert
            : """
            %s; if found then updated := updated + 1; elsif %s then %s else %s end if;"""
                .formatted(upsert.updateOne(), upsert.updateWasSwallowed(), SWALLOWED, insert);
    this.create =
        CREATE.formatted(FUNCTION, Quote.text(BODY.formatted(scratch.sqlName(), apply, HANDLER)));
  }

  /**
   * Applies the rows in order.
   *
   * @param skipRefused whether to go on after a refused row, which costs a subtransaction for each
   *     row; if not, the first refusal undoes them all
   */
  Each apply(Batch batch, int[] rows, boolean skipRefused) {
    String before = made ? "" : create;
    made = true;
    List<Answer> answers =
        scratch.with(
            batch,
            rows,
            before,
            () ->
                to.link()
                    .list(
                        "select * from " + FUNCTION + "(?, ?)",
                        RowLoop::answer,
                        skipRefused,
                        refusals.seen()));
    List<Refused> refused = new ArrayList<>();
    for (Answer a : answers) {
      String state = a.state();
      if (state != null) {
        refused.add(
            new Refused(
                refusals.describe(state, a.message(), a.constraint(), a.table(), a.column()),
                a.number()));
      }
    }
    return new Each(answers.get(answers.size() - 1).number(), refused);
  }

  private static Answer answer(ResultSet row) throws SQLException {
    return new Answer(
        row.getInt(1),
        row.getString(2),
        String.valueOf(row.getString(3)),
        given(row.getString(4)),
        given(row.getString(5)),
        given(row.getString(6)));
  }

  private static @Nullable String given(@Nullable String diagnostic) {
    return diagnostic == null || diagnostic.isEmpty() ? null : diagnostic;
  }

  void drop() {
    if (made) {
      to.link().execute("drop function " + FUNCTION + "(boolean, text[])");
      made = false;
    }
  }
}
