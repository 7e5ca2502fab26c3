package sluice.target.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import sluice.load.TestDatabase;
import sluice.report.ReportContract;

class SqliteReportTest extends ReportContract {
  @RegisterExtension final SqliteFile file = new SqliteFile();

  @Override
  protected TestDatabase database() {
    return file.open("");
  }

  @Override
  protected String caseless() {
    return "varchar(5) collate nocase";
  }

  @Test
  void aNumberWithAnExponentKeepsItsValueInAProfile() {
    db.sql("create table t (x decimal_text)");
    db.sql("insert into t values (0.0000000001), (1)");
    assertThat(profile("").get(0).min()).isEqualTo("0.0000000001");
  }

  @Test
  void whatOtherProgramsWroteIsComparedByValue() {
    db.sql("create table t (id integer primary key, z timestamptz, x numeric, s)");
    db.sql(
        """
        insert into t values (1, '2024-01-01T12:00:00+03:00', 'n/a', 5), (2, '2024-01-01 09:00:00.000Z', 0.1, '5'),
          (3, '2024-01-01 08:00:00+00:00', 0.2, 6)""");
    assertThat(ids("sort=asc.z")).isEqualTo("3 1 2");
    assertThat(ids("eq.z=2024-01-01T09:00:00Z&eq.s=5")).isEqualTo("1 2");
    assertThat(ids("sort=desc.x")).isEqualTo("1 3 2");
    assertThat(rows("aggregate=sum(x)&gt.id=1")).containsExactly("0.3");
    assertThatThrownBy(() -> rows("aggregate=sum(x)")).hasMessageContaining("not a number");
  }
}
