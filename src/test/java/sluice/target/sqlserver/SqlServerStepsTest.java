package sluice.target.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import sluice.load.StepsContract;
import sluice.load.TestDatabase;

class SqlServerStepsTest extends StepsContract {
  @Override
  protected TestDatabase database() {
    return TestSqlServer.database(true);
  }

  @Test
  void aCommandThatMayCommitIsRefused() {
    for (String text : new String[] {"delete from items commit", "exec anything"}) {
      assertFails("unsupported", () -> run(load(ORDERS, "table=orders"), command(text)));
      assertThat(journal.rows()).isEmpty();
    }
  }
}
