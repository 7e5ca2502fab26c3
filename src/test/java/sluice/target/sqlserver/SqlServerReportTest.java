package sluice.target.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import sluice.load.TestDatabase;
import sluice.report.ReportContract;

class SqlServerReportTest extends ReportContract {

  @Override
  protected TestDatabase database() {
    return TestSqlServer.database(true);
  }

  @Override
  protected String caseless() {
    return "varchar(5) collate Latin1_General_CI_AS";
  }

  @Test
  void oldTypesAreCompared() {
    db.sql("create table t (id int primary key, d datetime, m money, x text)");
    db.load(
        "id,d,m,x\n1,2024-01-01T00:00:00.003,922337203685477,a\n2,2024-01-01T00:00:00.007,922337203685477,a\n");
    assertThat(ids("eq.d=2024-01-01T00:00:00.003&eq.x=a")).isEqualTo("1");
    assertThat(rows("group=x&aggregate=sum(m)")).containsExactly("a|1844674407370954");
  }
}
