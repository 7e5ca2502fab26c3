package sluice.benchmark;

/** A database, reached by its own client. The table that is loaded is always {@code t}. */
interface Database {

  /** Its name in Sluice's settings. */
  String connection();

  Command sql(String... statements);

  /** Drops the tables of the last run. */
  default void clear() {
    sql("drop table if exists t");
  }

  /** Writes out what is dirty, so that no contender pays for another's pages. */
  void flush();

  /** The client's own bulk load. */
  Cost load(DataFile file);

  default long count(String table) {
    return Long.parseLong(sql("select count(*) from " + table).output());
  }

  /** A digest of all values of the table. */
  String checksum();
}
