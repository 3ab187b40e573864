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
    this.connections = new DriverConnectionFactory(spec, rules, drivers);
    this.secrets = spec.secrets();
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
    return new MonitoredConnection(
        physical, new SessionProbe(connections, spec, rules, identity.get()), spec, rules);
  }

  /** Gives the connection to use from here on, or closes it and throws. */
  Connection setUp(MonitoredConnection monitored, boolean autoCommit)
      throws ConnectAttemptException {
    boolean isReady = false;
    Step step = Step.INIT_QUERIES;
    // The user's queries may be slow, so from here on only the watchdog sets a limit.
    monitored.calls().enter();
    try {
      Connection driver = monitored.physical().connection();
      Optional<Connection> shared =
          identity.get() == null ? rules.sharing(driver, spec.initQueries()) : Optional.empty();
      if (shared.isPresent()) {
        monitored.markShared();
      } else {
        runInitQueries(driver);
        step = Step.SETTINGS;
        rules.prepare(driver);
      }
      Connection connection = shared.orElse(driver);
      step = Step.ISOLATION;
      spec.isolation().orElse(Isolation.TRANSACTION_NONE).applyTo(connection);
      step = Step.SETTINGS;
      // The pool would do this too, but could report a failure only by timing out.
      if (connection.getAutoCommit() != autoCommit) {
        connection.setAutoCommit(autoCommit);
      }
      isReady = true;
      return connection;
    } catch (SQLException e) {
      throw monitored.isLost(e)
          ? lostInSetup(monitored, e)
          : new ConnectAttemptException(
              Fault.of(SETUP_FAILED + monitored.explain(e), step.remedy, step.property),
              false,
              secrets.redact(e));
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

  private void runInitQueries(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String query : spec.initQueries()) {
        statement.execute(query);
        // In a block, the failure of a later statement shows only when its turn comes.
        boolean hasMore = query.contains(";");
        while (hasMore) {
          hasMore = statement.getMoreResults() || statement.getUpdateCount() != -1;
        }
      }
    }
  }

  static ConnectAttemptException lostInSetup(MonitoredConnection monitored, SQLException failure) {
    return new ConnectAttemptException(
        ConnectFailure.ADDRESS.fault(SETUP_FAILED + monitored.explain(failure)),
        true,
        monitored.secrets().redact(failure));
  }

  /** The parts of the set-up, each with what the user can do if it fails. */
  private enum Step {
    INIT_QUERIES("Correct {initQueries}.", PropertyNames.INIT_QUERIES),
    SETTINGS("Check the connection's settings.", PropertyNames.CONNECTION_ARGUMENTS),
    ISOLATION(
        "Choose an isolation level that the database has.",
        PropertyNames.TRANSACTION_ISOLATION_LEVEL);

    final String remedy;
    final String property;

    Step(String remedy, String property) {
      this.remedy = remedy;
      this.property = property;
    }
  }
}
