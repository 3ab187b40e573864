package dev.isochron.database.write.group;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.fault.FaultException;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The connections on which a group is at work, so that another thread can stop them. */
final class BusyConnections {
  private static final Logger LOG = LoggerFactory.getLogger(BusyConnections.class);
  private static final long POLL_MILLIS = 100;
  private static final long CANCEL_NANOS = TimeUnit.SECONDS.toNanos(3);

  private final DatabasePool pool;
  private final Set<Database> busy = new HashSet<>();
  private boolean isStopped;

  /** What is done on a connection. */
  @FunctionalInterface
  interface Job<T> {
    T run(Database database) throws SQLException;
  }

  BusyConnections(DatabasePool pool) {
    this.pool = pool;
  }

  /** On a connection of its own. The text starts the message of a failure. */
  <T> T run(String failure, Job<T> job) {
    try (Database database = pool.open()) {
      try {
        return runOn(database, job);
      } catch (SQLException e) {
        throw database.failure(failure, e, "No table was changed.");
      }
    }
  }

  <T> T runOn(Database database, Job<T> job) throws SQLException {
    synchronized (this) {
      requireRunning();
      busy.add(database);
    }
    try {
      return job.run(database);
    } catch (SQLException | FaultException e) {
      requireRunning();
      throw e;
    } finally {
      synchronized (this) {
        busy.remove(database);
        notifyAll();
      }
    }
  }

  synchronized void requireRunning() {
    if (isStopped) {
      throw new FaultException(
          "The run was stopped before its tables were published.", "No table was changed.");
    }
  }

  /** Refuses more work, and cancels what is under way. A connection that goes on is cut. */
  synchronized void stop() {
    isStopped = true;
    boolean wasInterrupted = false;
    long start = System.nanoTime();
    while (!busy.isEmpty() && System.nanoTime() - start < CANCEL_NANOS) {
      busy.forEach(BusyConnections::cancel);
      try {
        wait(POLL_MILLIS);
      } catch (InterruptedException e) {
        wasInterrupted = true;
      }
    }
    busy.forEach(database -> database.session().abort());
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static void cancel(Database database) {
    try {
      database.cancel();
    } catch (SQLException e) {
      LOG.debug("Could not cancel a statement: {}", database.session().explain(e));
    }
  }
}
