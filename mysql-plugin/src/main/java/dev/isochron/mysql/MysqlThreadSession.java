package dev.isochron.mysql;

import dev.isochron.database.connect.driver.DriverInternals;
import dev.isochron.database.connect.driver.ServerSession;
import dev.isochron.database.connect.driver.ServerSession.Activity;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A connection's thread on the server, found in the process list. */
final class MysqlThreadSession implements ServerSession {
  private static final int NO_SUCH_THREAD = 1094;

  /** MySQL's and MariaDB's names for waiting on the socket in the middle of a statement. */
  private static final List<String> ON_THE_SOCKET =
      Arrays.asList(
          "Sending to client", "Receiving from client", "Writing to net", "Reading from net");

  private final long id;
  private final String client;
  private final String server;

  private MysqlThreadSession(long id, String client, String server) {
    this.id = id;
    this.client = client;
    this.server = server;
  }

  /**
   * Empty behind a pooler, which gives its clients made-up ids at login.
   *
   * @param idPath where the driver keeps the id from the login
   */
  static Optional<ServerSession> of(Connection connection, DriverInternals driver, String idPath)
      throws SQLException {
    Optional<Long> atLogin =
        driver.read(
            connection, idPath, Long.class, "the server cannot be asked about a silent connection");
    try (Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery(
                "SELECT ID, HOST, "
                    + serverName(connection)
                    + " FROM information_schema.PROCESSLIST WHERE ID = CONNECTION_ID()")) {
      if (!row.next() || !atLogin.equals(Optional.of(row.getLong(1)))) {
        return Optional.empty();
      }
      return Optional.of(
          new MysqlThreadSession(row.getLong(1), row.getString(2), row.getString(3)));
    }
  }

  /** SQL for what tells a server from the others behind its address. */
  private static String serverName(Connection connection) throws SQLException {
    return "CONCAT_WS(' ', @@hostname, @@port, "
        + (MysqlServer.isMariadb(connection) ? "@@server_id" : "@@server_uuid")
        + ")";
  }

  @Override
  public Activity activity(Connection other, Duration recently) throws SQLException {
    try (Statement statement = other.createStatement();
        ResultSet row =
            statement.executeQuery(
                "SELECT "
                    + serverName(other)
                    + ", p.HOST, p.COMMAND, p.STATE, p.TIME FROM (SELECT 1) one"
                    + " LEFT JOIN information_schema.PROCESSLIST p ON p.ID = "
                    + id)) {
      if (!row.next() || !server.equals(row.getString(1))) {
        return Activity.UNKNOWN;
      }
      String host = row.getString(2);
      if (host != null) {
        boolean isWaiting =
            "Sleep".equals(row.getString(3)) || ON_THE_SOCKET.contains(row.getString(4));
        if (!isWaiting || row.getLong(5) * 1000 + 1000 <= recently.toMillis()) {
          return Activity.WORKING;
        }
        // After a restart, another client has the id.
        return client.equals(host) ? Activity.WAITING_FOR_CLIENT : Activity.GONE;
      }
    }
    return isUnknownToServer(other) ? Activity.GONE : Activity.UNKNOWN;
  }

  /** The list can hide a thread while it runs a routine or a trigger of another definer. */
  private boolean isUnknownToServer(Connection other) throws SQLException {
    try (Statement statement = other.createStatement()) {
      statement.execute(
          (MysqlServer.isMariadb(other) ? "SHOW EXPLAIN FOR " : "EXPLAIN FOR CONNECTION ") + id);
      return false;
    } catch (SQLException e) {
      return e.getErrorCode() == NO_SUCH_THREAD;
    }
  }

  @Override
  public void end(Connection other) throws SQLException {
    try (Statement statement = other.createStatement()) {
      statement.execute("KILL CONNECTION " + id);
    }
  }
}
