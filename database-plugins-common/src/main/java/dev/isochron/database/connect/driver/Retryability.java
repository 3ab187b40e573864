package dev.isochron.database.connect.driver;

import java.io.EOFException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.UnresolvedAddressException;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;

/** Whether a failure to connect is transient. */
public enum Retryability {
  /** The connection was refused, dropped or never answered. */
  NO_ANSWER,
  /** The server said that it is starting, stopping or full. */
  SERVER_BUSY,
  /**
   * Another try would fail too, and might lock the account. Unrecognized failures count as this.
   */
  PERMANENT;

  /** By the I/O failure behind it: drivers give a bad certificate the SQLSTATE of a refusal. */
  public static Retryability of(SQLException failure) {
    CauseChain causes = CauseChain.of(failure);
    if (causes.hasState("28")
        || causes.hasType(
            UnknownHostException.class,
            UnresolvedAddressException.class,
            GeneralSecurityException.class)) {
      return PERMANENT;
    }
    if (causes.hasType(
        SocketException.class,
        EOFException.class,
        InterruptedIOException.class,
        ClosedChannelException.class,
        SQLTimeoutException.class)) {
      return NO_ANSWER;
    }
    return PERMANENT;
  }
}
