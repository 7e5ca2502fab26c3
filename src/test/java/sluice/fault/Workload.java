package sluice.fault;

import static org.assertj.core.api.Assertions.assertThat;

import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A file with short records and repeated keys, and the one right result of loading it in each way.
 */
final class Workload {
  static final int ROWS = 300_000;

  /**
   * A table with no key would show a row that was loaded twice; a key would hide it as an error.
   */
  enum Way {
    NEW_TABLE("key=id", ""),
    KEYLESS("", "create table t (id bigint, n bigint, s text)"),
    KEYLESS_BY_CHUNK("commit=chunk", KEYLESS.setup),
    KEYED("", "create table t (id bigint primary key, n bigint, s text)"),
    KEYED_BY_CHUNK("commit=chunk", KEYED.setup),
    UPSERT("mode=upsert", KEYED.setup),
    REPLACE("mode=replace&maxErrors=1000", KEYED.setup + "; insert into t values (0, 0, 'old')");

    private final String options;
    private final String setup;

    Way(String options, String setup) {
      this.options = options;
      this.setup = setup;
    }
  }

  private final Path file;
  private final List<Integer> shortLines = new ArrayList<>();
  private final List<Integer> repeatedLines = new ArrayList<>();

  Workload(Path folder) throws IOException {
    file = folder.resolve("t.csv");
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("id,n,s\n");
      int line = 1;
      for (int id = 1; id <= ROWS; id++) {
        out.write(id + "," + id + ",some text\n");
        line++;
        if (id % 1000 == 0) {
          out.write("7,short\n" + id / 2 + ",0,again\n");
          shortLines.add(++line);
          repeatedLines.add(++line);
        }
      }
    }
  }

  void prepare(Site site, Way way) {
    site.sql("drop table if exists t;" + way.setup);
  }

  String submit(Site site, Way way, String connection) {
    String options = way.options.isEmpty() ? "" : "&" + way.options;
    return site.submit(file, "chunkRows=10000&connection=" + connection + options);
  }

  /**
   * Waits for the job, and checks that each row is in the table once and each error listed once.
   */
  JsonPath verify(Site site, Way way, String path) {
    JsonPath job = site.awaitEnd(path);
    boolean keyless = way == Way.KEYLESS || way == Way.KEYLESS_BY_CHUNK;
    int repeats = repeatedLines.size();
    List<Integer> errors = new ArrayList<>(shortLines);
    if (!keyless && way != Way.UPSERT) {
      errors.addAll(repeatedLines);
      errors.sort(null);
    }
    String what = way + " " + job.prettify();
    assertThat(job.getString("state")).as(what).isEqualTo("partial");
    assertThat(job.getInt("rows.read")).as(what).isEqualTo(ROWS + 2 * repeats);
    assertThat(job.getInt("rows.loaded")).as(what).isEqualTo(ROWS + 2 * repeats - errors.size());
    assertThat(site.get(path + "/errors?limit=1000").getList("items.line", Integer.class))
        .as(what)
        .isEqualTo(errors);
    assertThat(
            site.sql(
                "select concat_ws(' ', count(*), count(distinct id), count(*) filter (where n = 0)) from t"))
        .as(what)
        .isEqualTo(
            (keyless ? ROWS + repeats : ROWS)
                + " "
                + ROWS
                + " "
                + (keyless || way == Way.UPSERT ? repeats : 0));
    assertThat(site.stagingTables()).as(what).isZero();
    return job;
  }
}
