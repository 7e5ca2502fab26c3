package sluice.target.jdbc;

import sluice.load.TestDatabase;
import sluice.report.ReportContract;

class H2ReportTest extends ReportContract {

  @Override
  protected TestDatabase database() {
    return H2ContractTest.LOWER_CASE;
  }

  @Override
  protected String caseless() {
    return "varchar_ignorecase(5)";
  }
}
