package sluice.target;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sluice.schema.SluiceException;

/**
 * One row for each job, in the target database itself, so that it commits together with the data.
 * It says which attempt counts, what that has committed, and which file went into which table.
 */
public final class Ledger {
  public static final String TABLE = "sluice_ledger";

  public static final String CREATE =
      """
      create table sluice_ledger (
        job varchar(36) not null primary key,
        attempt integer not null,
        chunks integer not null,
        finished integer not null,
        staging varchar(300),
        table_name varchar(300),
        fingerprint varchar(64))""";

  public static final String CREATE_INDEX =
      "create index sluice_ledger_file on sluice_ledger (table_name, fingerprint)";

  private final Link link;
  private final String job;
  private final int attempt;

  public Ledger(Link link, Attempt attempt) {
    this.link = link;
    this.job = attempt.job().toString();
    this.attempt = attempt.number();
  }

  /** Whether the name is the ledger's or a staging table's. */
  public static boolean isSluices(String table) {
    return table.equalsIgnoreCase(TABLE) || table.startsWith(Attempt.STAGING_PREFIX);
  }

  /** Forgets which files are in the table, because its rows are gone. */
  public static void forgetFiles(Link link, TableName table) {
    link.update(
        "update sluice_ledger set table_name = null, fingerprint = null where table_name = ?",
        table.toString());
  }

  public void forgetFiles(TableName table) {
    forgetFiles(link, table);
  }

  /**
   * Takes the job over. It writes before it reads, because a write waits for a commit in flight and
   * a read would miss it.
   */
  public Checkpoint claim() {
    int taken =
        link.update(
            "update sluice_ledger set attempt = ? where job = ? and attempt <= ?",
            attempt,
            job,
            attempt);
    Optional<Checkpoint> committed =
        link.first(
            "select chunks, finished from sluice_ledger where job = ?",
            row -> new Checkpoint(row.getInt(1), row.getInt(2) == 1),
            job);
    if (committed.isEmpty()) {
      link.update(
          "insert into sluice_ledger (job, attempt, chunks, finished) values (?, ?, 0, 0)",
          job,
          attempt);
      return new Checkpoint(0, false);
    }
    requireTurn(taken);
    return committed.get();
  }

  public void record(Checkpoint checkpoint) {
    requireTurn(
        link.update(
            "update sluice_ledger set chunks = ?, finished = ? where job = ? and attempt = ?",
            checkpoint.chunks(),
            checkpoint.finished() ? 1 : 0,
            job,
            attempt));
  }

  /** The staging table that the job may have left. */
  public Optional<TableName> staging() {
    return link.first(
        "select staging from sluice_ledger where job = ? and staging is not null",
        row -> TableName.parse(row.getString(1)),
        job);
  }

  public void recordStaging(@Nullable TableName table) {
    requireTurn(
        link.update(
            "update sluice_ledger set staging = ? where job = ? and attempt = ?",
            table == null ? null : table.toString(),
            job,
            attempt));
  }

  public void recordFile(TableName table, String fingerprint) {
    link.update(
        "update sluice_ledger set table_name = ?, fingerprint = ? where job = ?",
        table.toString(),
        fingerprint,
        job);
  }

  /** The id of a job that put this file into the table. */
  public Optional<String> jobThatLoaded(TableName table, String fingerprint) {
    return link.first(
        "select job from sluice_ledger where table_name = ? and fingerprint = ?",
        row -> row.getString(1),
        table.toString(),
        fingerprint);
  }

  /** Whether the rows that this job has committed are still thought to be in their table. */
  public boolean remembersFile() {
    return link.first(
            "select job from sluice_ledger where job = ? and fingerprint is not null",
            row -> row.getString(1),
            job)
        .isPresent();
  }

  private void requireTurn(int rowsChanged) {
    if (rowsChanged != 1) {
      throw new SluiceException("superseded", "A later attempt has taken over this job.");
    }
  }
}
