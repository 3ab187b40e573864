package dev.isochron.database.connect;

import com.zaxxer.hikari.HikariDataSource;
import dev.isochron.database.connect.driver.SessionRules;
import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.connect.watchdog.CallTracker;
import dev.isochron.database.connect.watchdog.DriverCall;
import dev.isochron.database.connect.watchdog.MonitoredConnection;
import dev.isochron.database.connect.watchdog.Watched;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A connection, the pool behind it and the watchdog over it. Each task has its own, so that nothing
 * outlives the task. Closing rolls back whatever was not committed.
 */
public final class Session implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);

  private final HikariDataSource pool;
  private final Connection pooled;
  private final Connection watched;
  private final MonitoredConnection monitored;
  private final CallTracker calls;
  private final boolean autoCommit;
  private final boolean isShared;

  Session(
      HikariDataSource pool,
      Connection pooled,
      MonitoredConnection monitored,
      boolean autoCommit,
      boolean isShared) {
    this.pool = pool;
    this.pooled = pooled;
    this.monitored = monitored;
    this.calls = monitored.calls();
    this.watched = Watched.connection(pooled, calls);
    this.autoCommit = autoCommit;
    this.isShared = isShared;
  }

  /**
   * Connects at once, loading the driver through the given class loader. Transient failures are
   * tried again for as long as the spec has patience.
   */
  public static Session open(ConnectionSpec spec, SessionRules rules, ClassLoader drivers) {
    SessionFactory sessions = new SessionFactory(spec, rules, drivers);
    return ConnectRetries.run(spec.retryTimeout(), spec.timeouts().firstPause(), sessions::open);
  }

  /** Calls on it and its statements are watched. Those on results and unwrapped objects are not. */
  public Connection connection() {
    return watched;
  }

  /** A driver's failure as one sentence that is safe to show. */
  public String explain(SQLException failure) {
    return monitored.explain(failure);
  }

  /** Whether the failure means that the connection is gone. A commit may still have happened. */
  public boolean isLost(SQLException failure) {
    return monitored.isLost(failure);
  }

  public boolean isTransactional() {
    return !autoCommit;
  }

  /** Whether other clients may get the server's session between this one's transactions. */
  public boolean isShared() {
    return isShared;
  }

  public void commit() throws SQLException {
    if (!autoCommit) {
      watched.commit();
    }
  }

  public void rollback() throws SQLException {
    if (!autoCommit) {
      watched.rollback();
    }
  }

  /** Watches a call on one of the driver's own objects. */
  public <T> T await(DriverCall<T> call) throws SQLException {
    return calls.await(call);
  }

  /** Moves to a streamed result's next row, which may mean waiting for the server. */
  public boolean next(ResultSet rows) throws SQLException {
    calls.enter();
    try {
      return rows.next();
    } finally {
      calls.leave();
    }
  }

  /** Cuts the connection. Closing it politely would first fetch the rest of a streamed result. */
  public void abort() {
    boolean isInUseByAnotherThread = calls.current() != CallTracker.NONE;
    if (isInUseByAnotherThread) {
      monitored.physical().cut();
      return;
    }
    calls.enter();
    try {
      pooled.abort(Runnable::run);
    } catch (SQLException e) {
      LOG.debug("The driver could not abort its connection: {}", explain(e));
    } finally {
      calls.leave();
    }
  }

  @Override
  public void close() {
    calls.enter();
    try {
      if (!pooled.unwrap(Connection.class).isClosed()) {
        rollBackAndClose();
      }
    } catch (SQLException e) {
      // The server rolls back a connection that is gone.
      LOG.debug("The connection did not close cleanly: {}", explain(e));
    } finally {
      pool.close();
      calls.leave();
      monitored.stopWatching();
    }
  }

  /** The pool forgets to after a rollback to a savepoint, and some drivers commit as they close. */
  private void rollBackAndClose() throws SQLException {
    try (Connection closing = pooled) {
      if (!autoCommit) {
        closing.rollback();
      }
    }
  }
}
