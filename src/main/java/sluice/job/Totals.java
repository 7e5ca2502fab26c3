package sluice.job;

import java.sql.ResultSet;
import java.sql.SQLException;
import sluice.load.ChunkReport;

/** The counts of some chunks, whether they are committed or not. */
record Totals(long read, long rejected, long skipped) {
  static final Totals NONE = new Totals(0, 0, 0);

  static Totals of(ChunkReport report) {
    return new Totals(report.read(), report.rejections().size(), report.skipped());
  }

  static Totals ofJob(ResultSet job) throws SQLException {
    return new Totals(
        job.getLong("rows_read"), job.getLong("rows_rejected"), job.getLong("rows_skipped"));
  }

  Totals plus(Totals other) {
    return new Totals(read + other.read, rejected + other.rejected, skipped + other.skipped);
  }

  Totals minus(Totals other) {
    return new Totals(read - other.read, rejected - other.rejected, skipped - other.skipped);
  }
}
