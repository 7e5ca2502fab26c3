package sluice.api;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sluice.target.ResultColumn;
import sluice.target.Rows;

/** The start of a result. Closing it stops the query. */
final class FirstRows implements Rows {
  private final Rows all;
  private long left;

  FirstRows(Rows all, long most) {
    this.all = all;
    this.left = most;
  }

  @Override
  public List<ResultColumn> columns() {
    return all.columns();
  }

  @Override
  public @Nullable String @Nullable [] next() {
    return left-- > 0 ? all.next() : null;
  }

  @Override
  public void close() {
    all.close();
  }
}
