package dev.isochron.mysql;

import dev.isochron.database.connect.DriverObject;
import java.io.InputStream;
import java.sql.SQLException;
import java.sql.Statement;

/** Hands rows to LOAD DATA LOCAL, without letting the server ask for a file instead. */
final class LocalStreams {
  private static final String SET_STREAM = "setLocalInfileInputStream";

  private LocalStreams() {}

  /** MariaDB's driver sends the stream whatever the server asks for. */
  static long throughMariadb(Statement statement, String sql, InputStream rows)
      throws SQLException {
    DriverObject.behind(statement).call(SET_STREAM, rows);
    return statement.executeLargeUpdate(sql);
  }

  /**
   * Connector/J takes a stream only while any file is allowed. The stream stays in place for as
   * long, so it answers every request.
   */
  static long throughConnectorJ(Statement statement, String sql, InputStream rows)
      throws SQLException {
    DriverObject allowed =
        DriverObject.behind(statement.getConnection())
            .call("getPropertySet")
            .call("getBooleanProperty", "allowLoadLocalInfile");
    DriverObject before = allowed.call("getValue");
    DriverObject.behind(statement).call(SET_STREAM, rows);
    allowed.call("setValue", true);
    try {
      return statement.executeLargeUpdate(sql);
    } finally {
      allowed.call("setValue", before);
    }
  }
}
