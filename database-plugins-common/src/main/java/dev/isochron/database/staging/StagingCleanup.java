package dev.isochron.database.staging;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.fault.FaultException;
import java.sql.SQLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Drops a run's own tables as it ends. If that fails, it leaves them to a later run's sweep. */
public final class StagingCleanup {
  private static final Logger LOG = LoggerFactory.getLogger(StagingCleanup.class);
  private static final int TRIES = 2;

  private StagingCleanup() {}

  /** Drops the tables. */
  @FunctionalInterface
  public interface Drop {
    void run(Database database) throws SQLException;
  }

  /**
   * Whether it succeeded. A stopped run interrupts this, before or meanwhile, and a connection can
   * be lost on the way.
   */
  public static boolean attempt(DatabasePool pool, StagingArea area, Drop drop) {
    boolean wasInterrupted = false;
    String cause = "";
    try {
      for (int tries = 0; tries < TRIES; tries++) {
        wasInterrupted |= Thread.interrupted();
        try (Database database = tries == 0 ? pool.open() : pool.openAtOnce()) {
          try {
            drop.run(database);
            return true;
          } catch (SQLException e) {
            cause = database.session().explain(e);
          }
        } catch (FaultException e) {
          cause = e.faults().get(0).problem();
        }
      }
    } finally {
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
    LOG.warn("Could not drop the staging tables {}; a later run will. {}", area, cause);
    return false;
  }
}
