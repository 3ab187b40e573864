package dev.isochron.postgresql;

import dev.isochron.database.connect.driver.ServerSession;
import dev.isochron.database.connect.driver.ServerSession.Activity;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;

/** A connection's process on the server, found in {@code pg_stat_activity}. */
final class PostgresBackendSession implements ServerSession {
  /** Tells a server from the others behind its address. */
  private static final String SERVER = "extract(epoch FROM pg_postmaster_start_time())::numeric";

  private final int pid;
  private final BigDecimal server;
  private final BigDecimal startedBy;

  private PostgresBackendSession(int pid, BigDecimal server, BigDecimal startedBy) {
    this.pid = pid;
    this.server = server;
    this.startedBy = startedBy;
  }

  /** Empty behind a pooler, which gives its clients made-up process ids at login. */
  static Optional<ServerSession> of(Connection connection) throws SQLException {
    Optional<Integer> atLogin =
        PostgresSession.DRIVER.read(
            connection,
            "getBackendPID()",
            Integer.class,
            "every connection is treated as if it went through a pooler");
    try (Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery(
                "SELECT pg_backend_pid(), " + SERVER + ", extract(epoch FROM now())::numeric")) {
      if (!row.next() || !atLogin.equals(Optional.of(row.getInt(1)))) {
        return Optional.empty();
      }
      return Optional.of(
          new PostgresBackendSession(row.getInt(1), row.getBigDecimal(2), row.getBigDecimal(3)));
    }
  }

  @Override
  public Activity activity(Connection other, Duration recently) throws SQLException {
    try (PreparedStatement statement =
        other.prepareStatement(
            "SELECT "
                + SERVER
                + " = ?, a.pid IS NULL, extract(epoch FROM a.backend_start)::numeric > ?,"
                + " a.wait_event IN ('ClientRead', 'ClientWrite')"
                + " AND a.state_change < now() - ? * interval '1 millisecond'"
                + " FROM (SELECT 1) one LEFT JOIN pg_catalog.pg_stat_activity a ON a.pid = ?")) {
      statement.setBigDecimal(1, server);
      statement.setBigDecimal(2, startedBy);
      statement.setLong(3, recently.toMillis());
      statement.setInt(4, pid);
      try (ResultSet row = statement.executeQuery()) {
        if (!row.next() || !row.getBoolean(1)) {
          return Activity.UNKNOWN;
        }
        if (row.getBoolean(2)) {
          return Activity.GONE;
        }
        if (!row.getBoolean(4)) {
          return Activity.WORKING;
        }
        // A process that started later has only inherited the id.
        return row.getBoolean(3) ? Activity.GONE : Activity.WAITING_FOR_CLIENT;
      }
    }
  }

  @Override
  public void end(Connection other) throws SQLException {
    try (Statement statement = other.createStatement()) {
      statement.execute("SELECT pg_terminate_backend(" + pid + ")");
    }
  }
}
