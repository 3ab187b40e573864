package dev.isochron.database.connect.watchdog;

import dev.isochron.database.connect.driver.CauseChain;
import dev.isochron.database.connect.driver.Retryability;
import dev.isochron.database.connect.driver.ServerSession;
import dev.isochron.database.connect.driver.SessionRules;
import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.connect.login.DriverConnectionFactory;
import dev.isochron.database.connect.login.PhysicalConnection;
import dev.isochron.database.connect.login.Timing;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks about a session over a second, short-lived connection, which runs no user's query. */
public final class SessionProbe {
  private static final Logger LOG = LoggerFactory.getLogger(SessionProbe.class);

  private final DriverConnectionFactory connections;
  private final SessionRules rules;

  private final ConnectionSpec spec;
  @Nullable private final ServerSession session;
  private boolean isLockedOut;

  /** Without a session, it can only tell whether the server answers. */
  public SessionProbe(
      DriverConnectionFactory connections,
      ConnectionSpec spec,
      SessionRules rules,
      @Nullable ServerSession session) {
    this.connections = connections;
    this.rules = rules;

    this.spec = spec;
    this.session = session;
  }

  /** Empty if the server cannot be reached. */
  Optional<ServerSession.Activity> activity() throws InterruptedException {
    return visit(this::activityThrough);
  }

  /** The server may never hear of a cut, and would keep the locks that a retried task needs. */
  void endAbandonedSession() throws InterruptedException {
    visit(
        physical -> {
          // Asked again, because this connection may have reached another server.
          ServerSession.Activity activity = activityThrough(physical);
          if (session != null && activity == ServerSession.Activity.WAITING_FOR_CLIENT) {
            session.end(physical.connection());
          }
          return activity;
        });
  }

  private ServerSession.Activity activityThrough(PhysicalConnection physical) throws SQLException {
    return session == null
        ? ServerSession.Activity.UNKNOWN
        : session.activity(physical.connection(), spec.timing(Timing.CHECK_INTERVAL));
  }

  private Optional<ServerSession.Activity> visit(
      DriverConnectionFactory.FirstUse<ServerSession.Activity> question)
      throws InterruptedException {
    if (isLockedOut) {
      return Optional.of(ServerSession.Activity.UNKNOWN);
    }
    AtomicBoolean isLoggedIn = new AtomicBoolean();
    try {
      return Optional.of(
          connections.connect(
              deadline(),
              physical -> {
                isLoggedIn.set(true);
                ServerSession.Activity activity = question.on(physical);
                physical.close();
                return activity;
              }));
    } catch (SQLException e) {
      LOG.debug("Could not ask the server about a waiting call: {}", spec.secrets().explain(e));
      return isLoggedIn.get() ? Optional.of(ServerSession.Activity.UNKNOWN) : afterFailedLogin(e);
    }
  }

  private Optional<ServerSession.Activity> afterFailedLogin(SQLException failure) {
    Retryability retryability = rules.retryability(failure);
    if (retryability == Retryability.PERMANENT
        && !CauseChain.of(failure).hasType(IOException.class)) {
      // The password may have changed, and more tries would lock the account.
      isLockedOut = true;
      LOG.warn(
          "A second connection was refused, so only keep-alive can tell if the first is lost: {}",
          spec.secrets().explain(failure));
    }
    return retryability == Retryability.NO_ANSWER
        ? Optional.empty()
        : Optional.of(ServerSession.Activity.UNKNOWN);
  }

  /** Finite, even for a user who would wait for a login for ever. */
  private Duration deadline() {
    Duration longest =
        Collections.max(
            Arrays.asList(
                spec.timing(Timing.UNREACHABLE_TIMEOUT), spec.timing(Timing.LOGIN_TIMEOUT)));
    return Collections.min(Arrays.asList(connections.settings().loginDeadline(), longest));
  }
}
