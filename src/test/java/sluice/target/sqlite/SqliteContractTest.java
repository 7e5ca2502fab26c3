package sluice.target.sqlite;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;
import sluice.load.TargetContract;
import sluice.load.TestDatabase;

/** Each test has a file of its own. */
class SqliteContractTest extends TargetContract {
  @RegisterExtension final SqliteFile file = new SqliteFile();

  @Override
  protected TestDatabase database() {
    return file.open("");
  }

  @Override
  protected List<String> ownConstraints() {
    return List.of(
        "create unique index @_odd on @ (b) where b % 2 = 1",
        "create trigger @_skip before insert on @ when new.b % 17 = 0 begin select raise(ignore); end",
        """
        create trigger @_few after insert on @ when (select count(*) from @ where a % 7 = new.a % 7) > 9
        begin select raise(abort, 'too many'); end""");
  }

  @Override
  protected boolean lacksOwnParent(SQLException e) {
    return e.getMessage().contains("FOREIGN KEY");
  }
}
