package dev.isochron.database.connect.driver;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/** A connection as its server knows it, for asking about it over another connection. */
public interface ServerSession {
  /** What the server is doing for a session. */
  enum Activity {
    /** Running a statement, or waiting for a lock. */
    WORKING,
    /** Waiting for the client to send or to receive. */
    WAITING_FOR_CLIENT,
    GONE,
    /** The question reached another server, or has no sure answer. */
    UNKNOWN
  }

  /** A session that began or ended a statement within the given time counts as working. */
  Activity activity(Connection other, Duration recently) throws SQLException;

  /** Has the server roll the session back and free its locks. */
  void end(Connection other) throws SQLException;
}
