package sluice.target.mariadb;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import sluice.load.Step;
import sluice.load.StepsContract;
import sluice.load.TestDatabase;
import sluice.target.WriteSettings;

class MariaDbStepsTest extends StepsContract {
  @Override
  protected TestDatabase database() {
    return MariaDbContract.database(WriteSettings.DEFAULT);
  }

  @Override
  protected boolean rollsBackDefinitions() {
    return false;
  }

  @Test
  void aTableThatCannotRollBackIsOnlyRead() {
    db.sql("create table plain (id int) engine = MyISAM");
    db.sql("create view over_plain as select id from plain");
    db.sql("insert into plain values (5)");
    for (Step step :
        new Step[] {
          load("id\n1\n", "table=plain"),
          delete("plain"),
          command("insert into `plain` values (1)"),
          command("update orders join sluice.over_plain p set p.id = 1"),
          command("call anything()")
        }) {
      assertFails("unsupported", () -> run(load(ORDERS, "table=orders"), step));
      assertThat(journal.rows()).isEmpty();
    }
    assertFails(
        "unsupported",
        () -> runForEach(sql("delete from plain where id = :id", "id integer"), "id\n5\n"));
    run(command("insert into orders select id, 0 from plain"));
    assertThat(orders()).containsExactly("5|0");
  }
}
