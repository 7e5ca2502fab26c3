package sluice.benchmark;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import sluice.benchmark.Comparison.Contender;
import sluice.benchmark.DataFile.Flaw;

/** What is compared with what. */
final class Comparisons {
  private static final String KEY = "alter table t add primary key (id)";
  private static final String CHECK = "alter table t add check (vendor > 0)";
  private static final String FOREIGN_KEY =
      """
      create table parent (id bigint primary key); insert into parent select generate_series(1, 4);
      alter table t add foreign key (vendor) references parent""";
  private static final String CLEAN = "Sluice, clean file";

  private final Rig rig;
  private final long rows;
  private final DataFile typed;
  private final String create;

  Comparisons(Rig rig, long rows) {
    this.rig = rig;
    this.rows = rows;
    this.typed = DataFile.of(Shape.TYPED, rows);
    this.create = create(typed);
  }

  List<Comparison> all() {
    List<Comparison> all = new ArrayList<>();
    for (Shape shape : Shape.values()) {
      DataFile file = DataFile.of(shape, rows);
      String name = shape.name().toLowerCase(Locale.ROOT);
      all.add(new Comparison("New table, " + name, job(file, ""), copy(file)));
      all.add(new Comparison("Existing table, " + name, job(file, "", create(file)), copy(file)));
    }
    all.add(
        new Comparison(
            "New table, upload included",
            new Contender("", List.of(), () -> rig.upload(typed, "").totalSeconds()),
            copy(typed)));
    all.add(new Comparison("New table with a key", job(typed, "&key=id"), copy(typed, KEY)));
    all.add(
        new Comparison("Existing table with a key", job(typed, "", create, KEY), copy(typed, KEY)));
    all.add(
        new Comparison(
            "A commit for each chunk", job(typed, "&commit=chunk", create), copy(typed)));
    all.add(upsert());
    all.add(detection());
    all.add(flawed("1 bad value in 1,000", Flaw.BAD_VALUE, "", create));
    all.add(flawed("1 duplicate in 1,000", Flaw.DUPLICATE_KEY, "", create, KEY));
    all.add(flawed("1 duplicate in 1,000, new table", Flaw.DUPLICATE_KEY, "&key=id"));
    all.add(flawed("1 failed CHECK in 1,000", Flaw.NEGATIVE, "", create, CHECK));
    all.add(
        flawed(
            "1 failed CHECK in 1,000, upsert", Flaw.NEGATIVE, "&mode=upsert", create, KEY, CHECK));
    all.add(flawed("1 missing parent in 1,000", Flaw.NEGATIVE, "", create, FOREIGN_KEY));
    all.add(
        new Comparison(
            "Every row a duplicate",
            job(typed, "&maxErrors=100%25", create, Rig.copy("t", typed), KEY),
            job(typed, "", create, KEY)));
    return all;
  }

  private Comparison flawed(String work, Flaw flaw, String options, String... setup) {
    return new Comparison(work, job(typed.with(flaw), options, setup), job(typed, options, setup));
  }

  private Comparison detection() {
    String named =
        "&encoding=UTF-8&delimiter=,&quoteChar=%22&headerRows=1&decimalChar=.&dateOrder=dmy&schema="
            + URLEncoder.encode(typed.shape().schema(), StandardCharsets.UTF_8);
    return new Comparison(
        "Everything detected and inferred",
        job(typed, ""),
        new Contender("Sluice, all named", List.of(), job(typed, named).run()));
  }

  private Comparison upsert() {
    DataFile next = typed.overlapping();
    String[] setup = {create, Rig.copy("t", typed), KEY, "analyze t"};
    List<String> changed = typed.shape().names().subList(1, typed.shape().names().size());
    String merge =
        "insert into t table incoming on conflict (id) do update set (%s) = (excluded.%s)"
            .formatted(String.join(", ", changed), String.join(", excluded.", changed));
    String temporary = "create temporary table incoming (like t)";
    return new Comparison(
        "Upsert, half of the rows new",
        job(next, "&mode=upsert", setup),
        new Contender(
            "`\\copy`, `ON CONFLICT`",
            List.of(setup),
            () -> rig.psql(temporary, Rig.copy("incoming", next), merge).seconds()));
  }

  private Contender job(DataFile file, String options, String... setup) {
    return new Contender(CLEAN, List.of(setup), () -> rig.upload(file, options).jobSeconds());
  }

  private Contender copy(DataFile file, String... more) {
    List<String> setup = new ArrayList<>(List.of(create(file)));
    setup.addAll(List.of(more));
    return new Contender("`\\copy`", setup, () -> rig.psql(Rig.copy("t", file)).seconds());
  }

  private static String create(DataFile file) {
    return "create table t (" + file.shape().columns + ")";
  }
}
