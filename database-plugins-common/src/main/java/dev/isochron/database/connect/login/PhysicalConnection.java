package dev.isochron.database.connect.login;

import dev.isochron.database.connect.driver.KeepAlive;
import dev.isochron.database.connect.driver.SessionRules;
import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The driver's own connection, and the means to cut it while another thread is stuck in it. */
public final class PhysicalConnection {
  private static final Logger LOG = LoggerFactory.getLogger(PhysicalConnection.class);

  private final Connection connection;
  @Nullable private final Socket socket;

  PhysicalConnection(Connection connection, SessionRules rules) {
    this.connection = connection;
    this.socket = socketOf(connection, rules).orElse(null);
    if (socket != null && !rules.timesKeepAliveProbes()) {
      KeepAlive.shortenProbes(socket, connection);
    }
  }

  private static Optional<Socket> socketOf(Connection connection, SessionRules rules) {
    String loss =
        "a silent connection may be noticed late, and can be cut only by the driver's abort";
    return rules
        .socketPath()
        .flatMap(
            path ->
                rules
                    .oldestDriver()
                    .flatMap(
                        vendor -> vendor.internals().read(connection, path, Socket.class, loss)));
  }

  public Connection connection() {
    return connection;
  }

  /** Prefers the socket: a driver's abort may first wait for a lock that the stuck thread holds. */
  public void cut() {
    if (!closeSocket()) {
      try {
        connection.abort(Runnable::run);
      } catch (SQLException | RuntimeException | AbstractMethodError e) {
        LOG.warn("The driver could not abort its connection: {}", e.getClass().getName());
      }
    }
  }

  /** Never waits. False if the driver's socket is out of reach. */
  boolean closeSocket() {
    if (socket == null) {
      return false;
    }
    try (Socket closing = socket) {
      // TLS would otherwise queue its closing message behind a write that is stuck.
      closing.setSoLinger(true, 0);
    } catch (IOException e) {
      LOG.debug("The socket did not close cleanly: {}", e.toString());
    }
    return true;
  }

  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      LOG.debug("The connection did not close cleanly: SQLSTATE {}", e.getSQLState());
    }
  }
}
