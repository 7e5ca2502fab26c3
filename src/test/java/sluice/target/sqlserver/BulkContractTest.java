package sluice.target.sqlserver;

import sluice.load.TestDatabase;

class BulkContractTest extends SqlServerContract {
  @Override
  protected TestDatabase database() {
    return TestSqlServer.database(true);
  }
}
