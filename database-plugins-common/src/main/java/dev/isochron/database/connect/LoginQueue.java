package dev.isochron.database.connect;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.annotation.Nullable;
import javax.sql.DataSource;

/**
 * The pool's source of connections, which only passes on those that borrowers have logged in. The
 * pool would otherwise log in on its one background thread, where it repeats a wrong password,
 * makes borrowers wait for each other, and tells them nothing until its timeout.
 */
final class LoginQueue implements DataSource {
  private final BlockingQueue<Connection> ready = new LinkedBlockingQueue<>();

  void add(Connection connection) {
    ready.add(connection);
  }

  /**
   * Waits rather than fails, since the pool sleeps after a failure. Closing the pool interrupts it.
   */
  @Override
  public Connection getConnection() throws SQLException {
    try {
      return ready.take();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SQLException("The pool is closed", e);
    }
  }

  @Override
  public Connection getConnection(String user, String password) throws SQLException {
    throw new SQLFeatureNotSupportedException("The credentials are fixed");
  }

  // The pool asks for these.

  @Override
  public void setLoginTimeout(int seconds) {}

  @Override
  public int getLoginTimeout() {
    return 0;
  }

  @Override
  public void setLogWriter(PrintWriter writer) {}

  @Override
  @Nullable
  public PrintWriter getLogWriter() {
    return null;
  }

  @Override
  public java.util.logging.Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    throw new SQLException("Not a wrapper for " + type.getName());
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return false;
  }
}
