package sluice.target.mariadb;

import java.lang.reflect.Method;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.mariadb.jdbc.Connection;
import org.mariadb.jdbc.client.Client;
import org.mariadb.jdbc.client.util.ClosableLock;
import org.mariadb.jdbc.export.Prepare;
import org.mariadb.jdbc.message.client.PreparePacket;
import org.mariadb.jdbc.message.server.OkPacket;
import org.mariadb.jdbc.util.constants.Capabilities;
import sluice.schema.Batch;
import sluice.schema.Storage;
import sluice.target.Link;
import sluice.target.WriteResult;
import sluice.target.sql.Destination;
import sluice.target.sql.Inserts;
import sluice.target.sql.Path;

/**
 * A strict INSERT of many rows by MariaDB's binary bulk protocol, which spares the server the
 * parsing of LOAD DATA. The driver's own batches use it too, but leave the server idle while they
 * are bound and encoded.
 */
final class BulkInserts implements Path {
  private static final int TOO_MANY_PREPARED = 1461;

  private final Link link;
  private final String sql;
  private final List<Storage> columns;
  private final Inserts.Size size;
  private final Path otherwise;

  /** The other path is for a single row, and for a server that will prepare no more statements. */
  BulkInserts(Destination to, Inserts.Size size, Path otherwise) {
    this.link = to.link();
    this.columns = to.storages();
    this.size = size;
    this.otherwise = otherwise;
    this.sql =
        "insert into %s values (%s)"
            .formatted(
                to.withColumns(), String.join(",", Collections.nCopies(columns.size(), "?")));
  }

  /** MySQL has no such protocol. */
  static boolean offered(Link link) {
    return link.call(
        connection ->
            connection
                .unwrap(Connection.class)
                .getContext()
                .hasClientCapability(Capabilities.STMT_BULK_OPERATIONS));
  }

  @Override
  public WriteResult apply(Batch batch, int[] rows) {
    if (rows.length == 1) {
      return otherwise.apply(batch, rows);
    }
    return link.call(
        connection -> {
          try {
            return Inserts.result(insert(connection.unwrap(Connection.class), batch, rows), rows);
          } catch (SQLException e) {
            if (e.getErrorCode() != TOO_MANY_PREPARED) {
              throw e;
            }
            return otherwise.apply(batch, rows);
          }
        });
  }

  @SuppressWarnings("try")
  private long insert(Connection connection, Batch batch, int[] rows) throws SQLException {
    Client client = connection.getClient();
    try (ClosableLock held = lockOf(connection).closeableLock()) {
      Prepare statement = (Prepare) client.execute(new PreparePacket(sql), false).get(0);
      try {
        BulkPackets packets = new BulkPackets(statement, columns, size, batch, rows);
        return client.execute(packets, false).stream()
            .mapToLong(answer -> ((OkPacket) answer).getAffectedRows())
            .sum();
      } finally {
        if (!client.isClosed()) {
          statement.close(client);
        }
      }
    }
  }

  /**
   * Unless this is held, an abort from another thread writes its farewell into the middle of a
   * packet. The driver shows it only to its own package.
   */
  private static ClosableLock lockOf(Connection connection) {
    try {
      Method getter = Connection.class.getDeclaredMethod("getLock");
      getter.setAccessible(true);
      return (ClosableLock) getter.invoke(connection);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This version of MariaDB Connector/J has no getLock().", e);
    }
  }
}
