package dev.isochron.database.connect;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.isochron.database.fault.Fault;
import dev.isochron.database.fault.PropertyNames;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes one try at a session: logs in, prepares the connection, and puts it in its pool. */
final class Opener {
  private static final Logger LOG = LoggerFactory.getLogger(Opener.class);

  /** The pool has its connection from the start, and waits this long only if that has broken. */
  private static final long POOL_WAIT_MILLIS = 5000;

  private final ConnectionSpec spec;
  private final SessionRules rules;
  private final Secrets secrets;
  private final Dialer dialer;

  Opener(ConnectionSpec spec, SessionRules rules, ClassLoader drivers) {
    this.spec = spec;
    this.rules = rules;
    this.secrets = new Secrets(spec);
    this.dialer = new Dialer(spec, rules, drivers);
  }

  Session open() throws FailedTry, InterruptedException {
    AtomicReference<ServerSession> identity = new AtomicReference<>();
    Link link = logIn(identity);
    boolean isOpen = false;
    // The user's queries may be slow, so from here on only the watchdog sets a limit.
    link.calls().enter();
    try {
      Optional<Connection> shared = identity.get() == null ? shared(link) : Optional.empty();
      if (!shared.isPresent()) {
        prepare(link);
      }
      Connection connection = shared.orElse(link.line().connection());
      isolate(link, connection);
      Session session = pooled(link, connection, shared.isPresent());
      isOpen = true;
      return session;
    } finally {
      if (!isOpen) {
        link.line().close();
        link.stopWatching();
      }
      link.calls().leave();
    }
  }

  private Link logIn(AtomicReference<ServerSession> identity)
      throws FailedTry, InterruptedException {
    Line line;
    try {
      line =
          dialer.dial(
              dialer.settings().loginDeadline(),
              fresh -> {
                identify(fresh.connection()).ifPresent(identity::set);
                if (dialer.settings().hasTemporarySocketTimeout()) {
                  fresh.connection().setNetworkTimeout(Runnable::run, 0);
                }
                return fresh;
              });
    } catch (SQLException e) {
      boolean isTransient = rules.setback(e) != Setback.LASTING;
      Refusal refusal = isTransient ? Refusal.ADDRESS : rules.refusal(e);
      throw new FailedTry(
          refusal
              .fault("Could not connect to the database: " + secrets.explain(e))
              .withSqlState(e.getSQLState()),
          isTransient);
    }
    Inquiry inquiry = new Inquiry(dialer, rules, secrets, spec.timing(), identity.get());
    return new Link(line, Watchdog.start(line, inquiry, spec.timing()), rules, secrets);
  }

  /** A server that only speaks the same protocol may not have the functions for this. */
  private Optional<ServerSession> identify(Connection connection) throws SQLException {
    try {
      return rules.identify(connection);
    } catch (SQLException e) {
      if (rules.setback(e) != Setback.LASTING) {
        throw e;
      }
      LOG.debug("The server cannot be asked about this session: {}", secrets.explain(e));
      return Optional.empty();
    }
  }

  private Optional<Connection> shared(Link link) throws FailedTry {
    try {
      return rules.sharing(link.line().connection(), spec.initQueries());
    } catch (SQLException e) {
      throw setupFailure(link, e, "Correct initQueries.", PropertyNames.INIT_QUERIES);
    }
  }

  private void prepare(Link link) throws FailedTry {
    Connection connection = link.line().connection();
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
      throw setupFailure(link, e, "Correct initQueries.", PropertyNames.INIT_QUERIES);
    }
    try {
      rules.prepare(connection);
    } catch (SQLException e) {
      throw setupFailure(
          link, e, "Check the connection's settings.", PropertyNames.CONNECTION_ARGUMENTS);
    }
  }

  private void isolate(Link link, Connection connection) throws FailedTry {
    try {
      Optional<Isolation> isolation = spec.isolation();
      if (isolation.isPresent()) {
        isolation.get().applyTo(connection);
      }
    } catch (SQLException e) {
      throw setupFailure(
          link,
          e,
          "Choose an isolation level that the database has.",
          PropertyNames.TRANSACTION_ISOLATION_LEVEL);
    }
  }

  private Session pooled(Link link, Connection prepared, boolean isShared) throws FailedTry {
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
      return new Session(pool, connection, link, autoCommit, isShared);
    } catch (HikariPool.PoolInitializationException | SQLException e) {
      if (pool != null) {
        pool.close();
      }
      SQLException failure =
          e instanceof SQLException ? (SQLException) e : new SQLException(e.getMessage(), e);
      throw setupFailure(link, failure, "Check the connection's settings.", PropertyNames.HOST);
    }
  }

  private static FailedTry setupFailure(
      Link link, SQLException failure, String remedy, String property) {
    String problem = "Could not set up the connection: " + link.explain(failure);
    return link.isLost(failure)
        ? new FailedTry(Refusal.ADDRESS.fault(problem), true)
        : new FailedTry(Fault.of(problem, remedy, property), false);
  }
}
