package dev.isochron.database.staging;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.fault.FaultException;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Clears away a group's tables in one schema, if its run was killed. A rival is a group that
 * creates one of the sweeping run's own tables. Its working tables hold names that this run needs,
 * so this run does not wait for its lease to lapse.
 */
final class GroupSweep {
  private static final Logger LOG = LoggerFactory.getLogger(GroupSweep.class);
  private static final long POLL_MILLIS = 100;

  /** The server finishes a killed run's last statement before it frees that run's tables. */
  private static final int RIVAL_SECONDS = 3600;

  private final DatabasePool pool;
  private final StagingArea area;
  private final Set<String> wanted;

  GroupSweep(DatabasePool pool, StagingArea area, Set<String> wanted) {
    this.pool = pool;
    this.area = area;
    this.wanted = wanted;
  }

  /** Uses its own connection: closing that frees the lock, and a timeout may break it. */
  void run() {
    Optional<String> contested = Optional.empty();
    boolean isAlive = false;
    try (Database database = pool.openAtOnce()) {
      try {
        GroupTables tables = new GroupTables(database, area);
        contested = tables.newTables().stream().filter(wanted::contains).findFirst();
        isAlive = isAlive(new StagingLease(database, area), contested.isPresent());
        if (!isAlive) {
          tables.finish(contested.isPresent() ? RIVAL_SECONDS : StagingLease.CLAIM_SECONDS);
          tables.drop(contested.isPresent() ? RIVAL_SECONDS : StagingTables.DROP_SECONDS);
          LOG.info("Dropped the tables {}, which an earlier run left.", area);
        }
      } catch (SQLException e) {
        LOG.debug("Leaving the tables {}: {}", area, database.session().explain(e));
      }
    } catch (FaultException e) {
      LOG.debug("Leaving the tables {}: {}", area, e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (isAlive && contested.isPresent()) {
      throw new FaultException(
          "Another run is creating table '" + contested.get() + "'. No table was changed.",
          "Wait for that run to end, or stop it.");
    }
  }

  private boolean isAlive(StagingLease lease, boolean isRival)
      throws SQLException, InterruptedException {
    // A free lock may only mean a lost connection. Without locks, only the lease's age tells.
    if (!isRival && !(lease.hasLock() ? lease.tryLock() : lease.hasLapsed())) {
      return true;
    }
    Optional<Long> before = lease.renewedAt();
    for (long waited = 0; waited < Sweeper.RECHECK_MILLIS; waited += POLL_MILLIS) {
      if (isRival && lease.hasLock() && lease.tryLock()) {
        return false;
      }
      Thread.sleep(POLL_MILLIS);
      if (!lease.renewedAt().equals(before)) {
        return true;
      }
    }
    // A run that is publishing keeps its lock, but does not renew.
    return !lease.tryLock();
  }
}
