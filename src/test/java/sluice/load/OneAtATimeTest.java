package sluice.load;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import sluice.schema.SluiceException;

/**
 * A load gives the same table and the same rejected lines as one plain statement for each record.
 */
class OneAtATimeTest {
  private static final int CASES = Integer.getInteger("cases", 120);

  private static final List<String> CONSTRAINTS =
      List.of(
          "alter table @ add unique (a)",
          "alter table @ add unique (a, b) deferrable initially deferred",
          "create unique index on @ (b) where a % 2 = 0",
          "alter table @ add check (a % 11 <> 0)",
          "alter table @ add check (a + id <> b)",
          "alter table @ alter b set not null",
          "alter table @ add foreign key (b) references p deferrable initially deferred",
          "alter table @ add constraint @_self foreign key (a) references @",
          "alter table @ add exclude using hash ((id + b) with =)",
          "alter table @ add untouched int default 0 check (untouched = 0 or id > 0)",
          "create trigger x before insert or update on @ for each row execute function picky()",
          "create trigger y after insert on @ for each row execute function picky()");

  private static final String SETUP =
      """
      create table p (id int primary key);
      insert into p select n from generate_series(0, 4000) n where n % 13 <> 0;
      create function picky() returns trigger language plpgsql as $$ begin
        if new.b % 17 = 0 then raise 'no'; end if;
        return case when new.id % 19 <> 0 then new end;
      end $$""";

  private record Row(long line, String id, String a, String b) {
    String csv() {
      return id + "," + a + "," + b + "\n";
    }

    static String literal(String cell) {
      return cell.isEmpty() ? "null" : "'" + cell + "'";
    }
  }

  private enum Fate {
    INSERTED,
    UPDATED,
    REJECTED,
    ORPHAN
  }

  private final Bench db = new Bench();
  private String ddl;

  static IntStream seeds() {
    return IntStream.range(0, CASES);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void loadEqualsSingleStatements(int seed) throws SQLException {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    int size = random.nextInt(4) == 0 ? 700 : 40;
    int spread = size * List.of(1, 1, 5).get(random.nextInt(3));
    ddl =
        "create table @ (id int primary key, a int, b smallint);"
            + CONSTRAINTS.stream().filter(c -> random.nextInt(5) == 0).collect(joining(";"));
    db.sql(SETUP + ";" + ddl.replace("@", "t") + ";" + ddl.replace("@", "twin"));
    List<Row> before = rows(random, size / 3, spread);
    applySingly("t", before, false);
    applySingly("twin", before, false);
    String mode = List.of("append", "append", "upsert", "upsert", "replace").get(random.nextInt(5));
    List<Row> file = rows(random, size, spread);
    String[] options = {
      "mode=" + mode,
      "maxErrors=100%",
      "chunkRows=" + List.of(size / 40, size / 7, size).get(random.nextInt(3)),
      "commit=" + (mode.equals("replace") || random.nextInt(4) > 0 ? "job" : "chunk")
    };

    if (mode.equals("replace")) {
      db.sql("delete from twin");
    }
    List<Fate> fates = applySingly("twin", file, mode.equals("upsert"));
    List<Long> rejected =
        file.stream().map(Row::line).filter(line -> isOut(fates.get((int) (line - 2)))).toList();
    MemoryJournal job;
    try {
      job = db.load("id,a,b\n" + file.stream().map(Row::csv).collect(joining()), options);
    } catch (SluiceException e) {
      assertThat(e.code()).as(e.getMessage()).isEqualTo("all-rejected");
      assertThat(rejected).hasSameSizeAs(file);
      return;
    }

    String what = ddl + " " + List.of(options);
    assertThat(job.rejections().stream().map(Rejection::line).toList())
        .as(what)
        .isEqualTo(rejected);
    assertThat(db.table()).as(what).isEqualTo(db.rows("select * from twin order by twin"));
    assertThat(job.updated()).as(what).isEqualTo(Collections.frequency(fates, Fate.UPDATED));
  }

  private static boolean isOut(Fate fate) {
    return fate == Fate.REJECTED || fate == Fate.ORPHAN;
  }

  private static List<Row> rows(Random random, int count, int spread) {
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                new Row(
                    i + 2, "" + random.nextInt(spread), cell(random, spread), cell(random, spread)))
        .toList();
  }

  private static String cell(Random random, int spread) {
    return switch (random.nextInt(50)) {
      case 0 -> "n/a";
      case 1 -> "40000";
      case 2, 3, 4, 5, 6, 7 -> "";
      default -> "" + random.nextInt(spread);
    };
  }

  private List<Fate> applySingly(String table, List<Row> rows, boolean upsert) throws SQLException {
    List<Fate> fates = new ArrayList<>();
    try (Connection connection = db.connect();
        Statement statement = connection.createStatement()) {
      statement.execute("set synchronous_commit = off");
      for (Row row : rows) {
        Fate fate = apply(statement, table, row, upsert);
        boolean overtaken =
            upsert
                && rows.stream()
                    .anyMatch(r -> r.line() > row.line() && r.id().equals(row.id()) && fits(r));
        fates.add(fate == Fate.ORPHAN && overtaken ? Fate.REJECTED : fate);
      }
      Predicate<Row> loads =
          row -> {
            fates.set(rows.indexOf(row), apply(statement, table, row, upsert));
            return !isOut(fates.get(rows.indexOf(row)));
          };
      boolean progress = true;
      while (progress) {
        List<Row> waiting =
            rows.stream().filter(r -> fates.get(rows.indexOf(r)) == Fate.ORPHAN).toList();
        List<Row> order = new ArrayList<>();
        Set<Row> seen = new HashSet<>();
        waiting.forEach(row -> parentFirst(row, waiting, seen, order));
        List<Row> loaded = order.stream().filter(loads).toList();
        progress =
            !waiting.stream().filter(r -> !loaded.contains(r)).filter(loads).toList().isEmpty();
      }
      statement.execute("reset synchronous_commit");
    }
    return fates;
  }

  private boolean fits(Row row) {
    return !row.a().equals("n/a")
        && !List.of("n/a", "40000").contains(row.b())
        && !(row.b().isEmpty() && ddl.contains("set not null"));
  }

  private static void parentFirst(Row row, List<Row> waiting, Set<Row> seen, List<Row> order) {
    if (seen.add(row)) {
      waiting.stream()
          .filter(parent -> parent.id().equals(row.a()))
          .findFirst()
          .ifPresent(parent -> parentFirst(parent, waiting, seen, order));
      order.add(row);
    }
  }

  private static Fate apply(Statement statement, String table, Row row, boolean upsert) {
    String values = Stream.of(row.a(), row.b()).map(Row::literal).collect(joining(", "));
    try {
      statement.execute("begin; set constraints all immediate");
      try {
        boolean update =
            upsert
                && statement
                    .executeQuery("select from " + table + " where id = " + row.id())
                    .next();
        String sql =
            update
                ? "update %s set (a, b) = (%s) where id = %s"
                : "insert into %s (a, b, id) values (%s, %s)";
        if (statement.executeUpdate(sql.formatted(table, values, row.id())) == 0) {
          return Fate.REJECTED;
        }
        return update ? Fate.UPDATED : Fate.INSERTED;
      } catch (SQLException e) {
        return e.getMessage().contains("_self") ? Fate.ORPHAN : Fate.REJECTED;
      } finally {
        statement.execute("commit");
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
