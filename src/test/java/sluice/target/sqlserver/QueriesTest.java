package sluice.target.sqlserver;

import java.util.List;
import sluice.load.TestDatabase;
import sluice.target.sql.QueryContract;

class QueriesTest extends QueryContract {
  @Override
  protected TestDatabase database() {
    return TestSqlServer.database(true);
  }

  @Override
  protected List<String> writingQueries() {
    return List.of(
        "select 1 commit delete from t",
        "select 1delete from t",
        "select 1.delete from t",
        "with x as (select id from t) delete from x",
        "select 1 exec('delete from t')");
  }
}
