package dev.isochron.database.dialect;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** How several connections read a database as of one moment. */
public interface SnapshotRules {
  /**
   * Locks what the queries read against being emptied or altered, and names this moment. The name
   * is good for as long as the connection's transaction lasts.
   */
  String export(Connection connection, List<String> queries) throws SQLException;

  /** Whether another session is waiting for this exporter's locks. */
  boolean isInTheWay(Connection exporter) throws SQLException;

  /**
   * Makes the connection's next transaction, which has not begun, see that moment. It fails unless
   * it has the query's locks before the exporter has let go of them.
   */
  void join(Connection connection, String snapshot, String query) throws SQLException;
}
