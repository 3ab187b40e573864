package dev.isochron.database.connect.watchdog;

import dev.isochron.database.connect.driver.CauseChain;
import dev.isochron.database.connect.driver.SessionRules;
import dev.isochron.database.connect.login.PhysicalConnection;
import dev.isochron.fault.Secrets;
import java.net.SocketException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.util.regex.Pattern;

/** A connection that has logged in and is being watched, and what its failures mean. */
public final class MonitoredConnection {
  /** The pool's answer to any use of a connection that it has found broken. It has no SQLSTATE. */
  private static final Pattern DISCARDED = Pattern.compile("^Connection is closed$");

  private final PhysicalConnection physical;
  private final Watchdog watchdog;
  private final SessionRules rules;
  private final Secrets secrets;

  public MonitoredConnection(
      PhysicalConnection physical, Watchdog watchdog, SessionRules rules, Secrets secrets) {
    this.physical = physical;
    this.watchdog = watchdog;
    this.rules = rules;
    this.secrets = secrets;
  }

  public PhysicalConnection physical() {
    return physical;
  }

  public CallTracker calls() {
    return watchdog.calls();
  }

  /** After a cut, the driver could only say that its socket is closed. */
  public String explain(SQLException failure) {
    return watchdog.reasonForCut().orElseGet(() -> secrets.explain(failure));
  }

  public boolean isLost(SQLException failure) {
    CauseChain causes = CauseChain.of(failure);
    // The rest of class 08 is about connecting, or about a message that the server did not take.
    return watchdog.reasonForCut().isPresent()
        || causes.hasState("08000", "08003", "08006", "08007", "08S01")
        || causes.hasType(SQLRecoverableException.class, SocketException.class)
        || causes.hasMessage(DISCARDED)
        || rules.endsSession(failure);
  }

  public void stopWatching() {
    watchdog.close();
  }
}
