package sluice.target.sqlserver;

import sluice.load.TestDatabase;

class InsertContractTest extends SqlServerContract {
  @Override
  protected TestDatabase database() {
    return TestSqlServer.database(false);
  }
}
