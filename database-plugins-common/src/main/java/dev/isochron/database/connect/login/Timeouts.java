package dev.isochron.database.connect.login;

import java.io.Serializable;
import java.time.Duration;
import java.util.Locale;

/** How long a session waits for things. Only tests change it. */
public final class Timeouts implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final Timeouts DEFAULT =
      new Timeouts(
          Duration.ofMillis(500),
          Duration.ofSeconds(20),
          Duration.ofSeconds(30),
          Duration.ofMinutes(5));

  private final Duration firstPause;
  private final Duration loginLimit;
  private final Duration checkInterval;
  private final Duration unreachableLimit;

  private Timeouts(
      Duration firstPause, Duration loginLimit, Duration checkInterval, Duration unreachableLimit) {
    this.firstPause = firstPause;
    this.loginLimit = loginLimit;
    this.checkInterval = checkInterval;
    this.unreachableLimit = unreachableLimit;
  }

  /** Between the first two tries to connect. Later pauses double. */
  public Timeouts withFirstPause(Duration pause) {
    return new Timeouts(pause, loginLimit, checkInterval, unreachableLimit);
  }

  /** How long the server may leave a login unanswered, unless the user has set a timeout. */
  public Timeouts withLoginLimit(Duration limit) {
    return new Timeouts(firstPause, limit, checkInterval, unreachableLimit);
  }

  /** How long a call waits before the server is asked about it, and between two such checks. */
  public Timeouts withCheckInterval(Duration interval) {
    return new Timeouts(firstPause, loginLimit, interval, unreachableLimit);
  }

  /** How long a call goes on waiting for a server that no new connection reaches. */
  public Timeouts withUnreachableLimit(Duration limit) {
    return new Timeouts(firstPause, loginLimit, checkInterval, limit);
  }

  public Duration firstPause() {
    return firstPause;
  }

  public Duration loginLimit() {
    return loginLimit;
  }

  public Duration checkInterval() {
    return checkInterval;
  }

  public Duration unreachableLimit() {
    return unreachableLimit;
  }

  /** For messages. */
  public static String inSeconds(long nanos) {
    return String.format(Locale.ROOT, "%.1f s", nanos / 1e9);
  }
}
