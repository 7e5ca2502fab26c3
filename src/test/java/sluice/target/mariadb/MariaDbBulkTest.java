package sluice.target.mariadb;

import sluice.load.TestDatabase;
import sluice.target.WriteSettings;

class MariaDbBulkTest extends MariaDbContract {
  @Override
  protected TestDatabase database() {
    return database(WriteSettings.DEFAULT);
  }
}
