package sluice.target.postgres;

import java.util.Optional;
import java.util.function.Supplier;
import sluice.target.Attempt;
import sluice.target.Checkpoint;
import sluice.target.Ledger;
import sluice.target.Link;
import sluice.target.Links;
import sluice.target.NewTable;
import sluice.target.Session;
import sluice.target.Staging;
import sluice.target.Table;
import sluice.target.TableName;
import sluice.target.TargetException;

/** An attempt's connections, whose every transaction carries the attempt's tag. */
final class PostgresSession implements Session {
  private static final String UNDEFINED_TABLE = "42P01";

  /**
   * All of it ends with the transaction, as a pooler in transaction mode needs. A deferred
   * constraint would fail at the commit, where no row can be blamed.
   */
  private static final String BEGIN =
      """
      set transaction isolation level read committed;
      set constraints all immediate;
      select set_config('application_name', '%s', true), set_config('timezone', 'UTC', true),
        set_config('synchronous_commit',
          replace(current_setting('synchronous_commit'), 'off', 'on'), true)""";

  private final Supplier<Link> pool;
  private final Attempt attempt;
  private final Backends backends;
  private final Links links;

  PostgresSession(Supplier<Link> pool, Attempt attempt) {
    this.pool = pool;
    this.links = new Links(pool);
    this.attempt = attempt;
    this.backends = new Backends(attempt);
  }

  @Override
  public Checkpoint claim() {
    try {
      return takeOver();
    } catch (TargetException e) {
      if (!Faults.state(e).equals(UNDEFINED_TABLE)) {
        throw e;
      }
      createLedger();
      return takeOver();
    }
  }

  private Checkpoint takeOver() {
    Checkpoint committed;
    try (PostgresTransaction transaction = begin()) {
      if (attempt.number() == 1) {
        // If a crash loses this commit, it loses all that follow from it too.
        transaction.link().execute("set local synchronous_commit = off");
      } else {
        // A frozen worker may hold the lock on the ledger's row itself.
        backends.endEarlier(transaction.link());
      }
      committed = transaction.ledger().claim();
      transaction.link().commit();
    }
    if (attempt.number() > 1) {
      dropStaging();
    }
    return committed;
  }

  private void createLedger() {
    try (PostgresTransaction transaction = begin()) {
      Link link = transaction.link();
      link.execute("select pg_advisory_xact_lock(hashtext('sluice_ledger'))");
      // Unlike to_regclass, a query sees a table that was made while this waited for the lock.
      if (!link.holds(
          "select true from pg_tables where tablename = ? and schemaname = current_schema()",
          Ledger.TABLE)) {
        link.execute(Ledger.CREATE + ";" + Ledger.CREATE_INDEX);
      }
      link.commit();
    } catch (TargetException e) {
      if (e.isTransient()) {
        throw e;
      }
      throw new TargetException(
          e.kind(),
          "Sluice cannot make its table sluice_ledger. Let the role create tables, or make it as"
              + " docs/postgresql.md shows. "
              + e.getMessage(),
          e);
    }
  }

  private void dropStaging() {
    try (PostgresTransaction transaction = begin()) {
      if (attempt.number() > 1) {
        backends.endEarlier(transaction.link());
      }
      Optional<TableName> staging = transaction.ledger().staging();
      if (staging.isPresent()) {
        transaction.ledger().recordStaging(null);
        transaction.link().execute("drop table if exists " + Quote.table(staging.get()));
        transaction.link().commit();
      }
    }
  }

  @Override
  public Optional<Table> describe(TableName name) {
    try (PostgresTransaction transaction = begin()) {
      return new Catalog(transaction.link()).find(name).map(Relation::table);
    }
  }

  @Override
  public PostgresTransaction begin() {
    Link link = links.take();
    link.execute(BEGIN.formatted(backends.tag()));
    return new PostgresTransaction(link, attempt, () -> links.giveBack(link));
  }

  @Override
  public Staging stage(NewTable table) {
    try (PostgresTransaction transaction = begin()) {
      return new PostgresStaging(transaction, table, attempt.stagingName(), this::dropStaging);
    }
  }

  @Override
  public Optional<String> lockWait() {
    try (Link link = pool.get()) {
      return backends.lockWait(link);
    }
  }

  /** A backend that waits for a lock does not notice that its client is gone, so it is told. */
  @Override
  public void abort() {
    links.abort();
    try (Link link = pool.get()) {
      backends.endOwn(link);
    } catch (TargetException unreachable) {
      // The next claim ends them.
    }
  }

  @Override
  public void close() {
    links.close();
  }
}
