package dev.isochron.database.connect;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.isochron.database.connect.driver.ConnectFailure;
import dev.isochron.database.connect.driver.Retryability;
import dev.isochron.database.connect.driver.ServerSession;
import dev.isochron.database.connect.driver.SessionRules;
import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.connect.login.DriverConnectionFactory;
import dev.isochron.database.connect.login.Isolation;
import dev.isochron.database.connect.login.PhysicalConnection;
import dev.isochron.database.connect.watchdog.MonitoredConnection;
import dev.isochron.database.connect.watchdog.SessionProbe;
import dev.isochron.database.connect.watchdog.Watchdog;
import dev.isochron.fault.Fault;
import dev.isochron.fault.PropertyNames;
import dev.isochron.fault.Secrets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes one try at a session: logs in, prepares the connection, and puts it in its pool. */
final class SessionFactory {
  private static final Logger LOG = LoggerFactory.getLogger(SessionFactory.class);

  /** The pool has its connection from the start, and waits this long only if that has broken. */
  private static final long POOL_WAIT_MILLIS = 5000;

  private final ConnectionSpec spec;
  private final SessionRules rules;
  private final Secrets secrets;
  private final DriverConnectionFactory connections;

  SessionFactory(ConnectionSpec spec, SessionRules rules, ClassLoader drivers) {
    this.spec = spec;
    this.rules = rules;
    this.secrets = new Secrets(spec.url(), spec.properties());
    this.connections = new DriverConnectionFactory(spec, rules, drivers);
  }

  Session open() throws ConnectAttemptException, InterruptedException {
    AtomicReference<ServerSession> identity = new AtomicReference<>();
    MonitoredConnection monitored = logIn(identity);
    boolean isOpen = false;
    // The user's queries may be slow, so from here on only the watchdog sets a limit.
    monitored.calls().enter();
    try {
      Optional<Connection> shared = identity.get() == null ? shared(monitored) : Optional.empty();
      if (!shared.isPresent()) {
        prepare(monitored);
      }
      Connection connection = shared.orElse(monitored.physical().connection());
      isolate(monitored, connection);
      Session session = pooled(monitored, connection, shared.isPresent());
      isOpen = true;
      return session;
    } finally {
      if (!isOpen) {
        monitored.physical().close();
        monitored.stopWatching();
      }
      monitored.calls().leave();
    }
  }

  private MonitoredConnection logIn(AtomicReference<ServerSession> identity)
      throws ConnectAttemptException, InterruptedException {
    PhysicalConnection physical;
    try {
      physical =
          connections.connect(
              connections.settings().loginDeadline(),
              fresh -> {
                identify(fresh.connection()).ifPresent(identity::set);
                if (connections.settings().hasTemporarySocketTimeout()) {
                  fresh.connection().setNetworkTimeout(Runnable::run, 0);
                }
                return fresh;
              });
    } catch (SQLException e) {
      boolean isTransient = rules.retryability(e) != Retryability.PERMANENT;
      ConnectFailure failure = isTransient ? ConnectFailure.ADDRESS : rules.connectFailure(e);
      throw new ConnectAttemptException(
          failure
              .fault("Could not connect to the database: " + secrets.explain(e))
              .withSqlState(e.getSQLState()),
          isTransient);
    }
    SessionProbe probe =
        new SessionProbe(connections, rules, secrets, spec.timeouts(), identity.get());
    return new MonitoredConnection(
        physical, Watchdog.start(physical, probe, spec.timeouts()), rules, secrets);
  }

  /** A server that only speaks the same protocol may not have the functions for this. */
  private Optional<ServerSession> identify(Connection connection) throws SQLException {
    try {
      return rules.identify(connection);
    } catch (SQLException e) {
      if (rules.retryability(e) != Retryability.PERMANENT) {
        throw e;
      }
      LOG.debug("The server cannot be asked about this session: {}", secrets.explain(e));
      return Optional.empty();
    }
  }

  private Optional<Connection> shared(MonitoredConnection monitored)
      throws ConnectAttemptException {
    try {
      return rules.sharing(monitored.physical().connection(), spec.initQueries());
    } catch (SQLException e) {
      throw setupFailure(monitored, e, "Correct initQueries.", PropertyNames.INIT_QUERIES);
    }
  }

  private void prepare(MonitoredConnection monitored) throws ConnectAttemptException {
    Connection connection = monitored.physical().connection();
    try (Statement statement = connection.createStatement()) {
      for (String query : spec.initQueries()) {
        statement.execute(query);
        // In a block, the failure of a later statement shows only when its turn comes.
        boolean hasMore = query.contains(";");
        while (hasMore) {
          hasMore = statement.getMoreResults() || statement.getUpdateCount() != -1;
        }
      }
    } catch (SQLException e) {
      throw setupFailure(monitored, e, "Correct initQueries.", PropertyNames.INIT_QUERIES);
    }
    try {
      rules.prepare(connection);
    } catch (SQLException e) {
      throw setupFailure(
          monitored, e, "Check the connection's settings.", PropertyNames.CONNECTION_ARGUMENTS);
    }
  }

  private void isolate(MonitoredConnection monitored, Connection connection)
      throws ConnectAttemptException {
    try {
      Optional<Isolation> isolation = spec.isolation();
      if (isolation.isPresent()) {
        isolation.get().applyTo(connection);
      }
    } catch (SQLException e) {
      throw setupFailure(
          monitored,
          e,
          "Choose an isolation level that the database has.",
          PropertyNames.TRANSACTION_ISOLATION_LEVEL);
    }
  }

  private Session pooled(MonitoredConnection monitored, Connection prepared, boolean isShared)
      throws ConnectAttemptException {
    HikariConfig config = new HikariConfig();
    config.setDataSource(new OneConnectionSource(prepared));
    // Unnamed pools count themselves in a system property.
    config.setPoolName("isochron");
    config.setMaximumPoolSize(1);
    config.setMaxLifetime(0);
    config.setConnectionTimeout(POOL_WAIT_MILLIS);
    boolean autoCommit = spec.autoCommit() || !rules.hasTransactions();
    config.setAutoCommit(autoCommit);

    HikariDataSource pool = null;
    try {
      pool = new HikariDataSource(config);
      Connection connection = pool.getConnection();
      // It would otherwise keep trying to replace a connection that breaks.
      pool.getHikariConfigMXBean().setMinimumIdle(0);
      return new Session(pool, connection, monitored, autoCommit, isShared);
    } catch (HikariPool.PoolInitializationException | SQLException e) {
      if (pool != null) {
        pool.close();
      }
      SQLException failure =
          e instanceof SQLException ? (SQLException) e : new SQLException(e.getMessage(), e);
      throw setupFailure(
          monitored, failure, "Check the connection's settings.", PropertyNames.HOST);
    }
  }

  private static ConnectAttemptException setupFailure(
      MonitoredConnection monitored, SQLException failure, String remedy, String property) {
    String problem = "Could not set up the connection: " + monitored.explain(failure);
    return monitored.isLost(failure)
        ? new ConnectAttemptException(ConnectFailure.ADDRESS.fault(problem), true)
        : new ConnectAttemptException(Fault.of(problem, remedy, property), false);
  }
}
