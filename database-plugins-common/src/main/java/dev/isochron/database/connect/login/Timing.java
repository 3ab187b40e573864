package dev.isochron.database.connect.login;

import java.time.Duration;
import java.util.Locale;

/** The durations that govern connecting and the watchdog. Only tests override the defaults. */
public enum Timing {
  /** Between the first two tries to connect. Later pauses double. */
  FIRST_PAUSE(Duration.ofMillis(500)),
  /** How long the server may leave a login unanswered, unless the user has set a timeout. */
  LOGIN_TIMEOUT(Duration.ofSeconds(20)),
  /** How long a call waits before the server is asked about it, and between two such checks. */
  CHECK_INTERVAL(Duration.ofSeconds(30)),
  /** How long a call goes on waiting for a server that no new connection reaches. */
  UNREACHABLE_TIMEOUT(Duration.ofMinutes(5));

  final Duration byDefault;

  Timing(Duration byDefault) {
    this.byDefault = byDefault;
  }

  /** Formats a duration for a message. */
  public static String inSeconds(long nanos) {
    return String.format(Locale.ROOT, "%.1f s", nanos / 1e9);
  }
}
