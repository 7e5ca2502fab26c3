package sluice.target.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import sluice.load.TestDatabase;
import sluice.schema.FieldType;
import sluice.target.Sql;
import sluice.target.sql.QueryContract;

class QueriesTest extends QueryContract {
  @RegisterExtension final SqliteFile file = new SqliteFile();

  @Override
  protected TestDatabase database() {
    return file.open("");
  }

  @Override
  protected List<String> writingQueries() {
    return List.of("with x as (select 1) delete from t returning id", "pragma query_only = off");
  }

  @Test
  void aComputedColumnTakesValuesOfAnyKind() {
    assertThat(
            query(
                "select 1 as [:a] union all select 0.1 union all select 'x' union all select x'ff'"))
        .containsExactly(List.of("1"), List.of("0.1"), List.of("x"), List.of("\\xff"));
  }

  @Test
  void aNumberIsComparedAsANumber() {
    assertThat(query("select id from t where id + 0 > :v", FieldType.NUMBER, "2.5"))
        .containsExactly(List.of("3"));
  }

  @Test
  void aParameterInTheEnginesOwnStyleIsRefused() {
    assertFails(
        () -> db.target().check(new Sql("select @a", List.of()), Sql.Kind.QUERY),
        "invalid-statement");
  }
}
