package dev.isochron.database.connect;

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

/** Makes one try at a new connection: logs in, and then prepares its session. */
final class SessionFactory {
  private static final Logger LOG = LoggerFactory.getLogger(SessionFactory.class);
  private static final String SETUP_FAILED = "Could not set up the connection: ";

  private final ConnectionSpec spec;
  private final SessionRules rules;
  private final Secrets secrets;
  private final DriverConnectionFactory connections;
  private final AtomicReference<ServerSession> identity = new AtomicReference<>();

  SessionFactory(ConnectionSpec spec, SessionRules rules, ClassLoader drivers) {
    this.spec = spec;
    this.rules = rules;
    this.secrets = new Secrets(spec.url(), spec.properties());
    this.connections = new DriverConnectionFactory(spec, rules, drivers);
  }

  MonitoredConnection logIn() throws ConnectAttemptException, InterruptedException {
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
          isTransient,
          secrets.redact(e));
    }
    SessionProbe probe = new SessionProbe(connections, rules, secrets, spec, identity.get());
    return new MonitoredConnection(physical, probe, spec, rules, secrets);
  }

  /** Gives the connection to use from here on, or closes it and throws. */
  Connection setUp(MonitoredConnection monitored, boolean autoCommit)
      throws ConnectAttemptException {
    boolean isReady = false;
    // The user's queries may be slow, so from here on only the watchdog sets a limit.
    monitored.calls().enter();
    try {
      Optional<Connection> shared = identity.get() == null ? shared(monitored) : Optional.empty();
      if (shared.isPresent()) {
        monitored.markShared();
      } else {
        prepare(monitored);
      }
      Connection connection = shared.orElse(monitored.physical().connection());
      isolate(monitored, connection);
      // The pool would do this too, but could report a failure only by timing out.
      if (connection.getAutoCommit() != autoCommit) {
        connection.setAutoCommit(autoCommit);
      }
      isReady = true;
      return connection;
    } catch (SQLException e) {
      throw setupFailure(monitored, e, "Check the connection's settings.", PropertyNames.HOST);
    } finally {
      monitored.calls().leave();
      if (!isReady) {
        monitored.close();
      }
    }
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
      throw setupFailure(monitored, e, "Correct {initQueries}.", PropertyNames.INIT_QUERIES);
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
      throw setupFailure(monitored, e, "Correct {initQueries}.", PropertyNames.INIT_QUERIES);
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

  private static ConnectAttemptException setupFailure(
      MonitoredConnection monitored, SQLException failure, String remedy, String property) {
    return monitored.isLost(failure)
        ? lostInSetup(monitored, failure)
        : new ConnectAttemptException(
            Fault.of(SETUP_FAILED + monitored.explain(failure), remedy, property),
            false,
            monitored.secrets().redact(failure));
  }

  static ConnectAttemptException lostInSetup(MonitoredConnection monitored, SQLException failure) {
    return new ConnectAttemptException(
        ConnectFailure.ADDRESS.fault(SETUP_FAILED + monitored.explain(failure)),
        true,
        monitored.secrets().redact(failure));
  }
}
