package sluice.load;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import sluice.schema.FieldType;
import sluice.schema.SluiceException;
import sluice.target.Attempt;
import sluice.target.Parameter;
import sluice.target.Sql;
import sluice.target.TableName;

/** Short ways to write steps and commands, and a database with orders and their lines. */
abstract class StepsBench {
  protected Bench db;
  protected UUID job = UUID.randomUUID();
  protected MemoryStepJournal journal;

  /** May skip the test by an assumption. */
  protected abstract TestDatabase database();

  @BeforeEach
  void begin() {
    db = new Bench(database());
    db.sql("create table orders (id int not null primary key, total int null check (total >= 0))");
    db.sql(
        "create table items (id int not null primary key, of_order int not null,"
            + " foreign key (of_order) references orders (id))");
  }

  protected LoadRequest request(String csv, String... options) {
    return Bench.request(job, 1, LoadOptions::readStrict, csv, options);
  }

  protected Step.LoadFile load(String csv, String... options) {
    return new Step.LoadFile(request(csv, options), new MemoryJournal());
  }

  protected static Step delete(String table) {
    return new Step.DeleteRows(TableName.parse(table));
  }

  protected static Step command(String text) {
    return new Step.RunCommand(sql(text), Map.of());
  }

  /** Each parameter is "name type", and then perhaps its default. All are required but by a "?". */
  protected static Sql sql(String text, String... parameters) {
    return new Sql(text, Arrays.stream(parameters).map(StepsBench::parameter).toList());
  }

  private static Parameter parameter(String text) {
    String[] parts = text.replace("?", "").split(" ", 3);
    FieldType type = FieldType.valueOf(parts[1].toUpperCase(Locale.ROOT));
    return new Parameter(
        parts[0], type, !text.contains("?"), parts.length > 2 ? parts[2] : null, null);
  }

  protected Steps attempt(int number, boolean dryRun, MemoryStepJournal to, Step... steps) {
    journal = to;
    return new Steps(
        db.target(), new Attempt(job, number), List.of(steps), dryRun, to, Bench.THREADS);
  }

  /** Runs the steps as a new job, and returns each one's rows. */
  protected List<Long> run(Step... steps) {
    job = UUID.randomUUID();
    attempt(1, false, new MemoryStepJournal(), steps).run();
    return journal.rows();
  }

  /** Runs a new job whose target is the command. */
  protected MemoryJournal runForEach(Sql command, String csv, String... options) {
    job = UUID.randomUUID();
    MemoryJournal records = new MemoryJournal();
    new Load(db.target(), request(csv, options), command, records, Bench.THREADS).run();
    return records;
  }

  protected List<String> orders() {
    return db.rows("select id, total from orders order by id");
  }

  protected static void assertFails(String code, ThrowingCallable work) {
    assertThatThrownBy(work)
        .isInstanceOfSatisfying(
            SluiceException.class, e -> assertEquals(code, e.code(), e.getMessage()));
  }
}
