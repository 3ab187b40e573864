package dev.isochron.database.staging;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.FaultException;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Drops the staging tables of loads that were killed. What it cannot drop, it leaves. */
public final class Sweeper {
  private static final Logger LOG = LoggerFactory.getLogger(Sweeper.class);

  /** After an outage every lease has lapsed, and the live loads need this long to come back. */
  static final long RECHECK_MILLIS = 5000;

  private final DatabasePool pool;

  public Sweeper(DatabasePool pool) {
    this.pool = pool;
  }

  /** Sweeps the schema of this area. The given connection only lists its tables. */
  public void sweepAround(StagingArea own, Database database) throws SQLException {
    sweepAround(own, database, Collections.emptySet());
  }

  /** For a group that will create tables of these names. It fails if a live run is doing so. */
  public void sweepBeforeCreating(StagingArea own, Collection<TableName> newTables) {
    try (Database database = pool.open()) {
      try {
        sweepAround(
            own, database, newTables.stream().map(TableName::table).collect(Collectors.toSet()));
      } catch (SQLException e) {
        throw database.failure(
            "Could not list the target's tables", e, "Check that the user may read the catalog.");
      }
    }
  }

  private void sweepAround(StagingArea own, Database database, Set<String> newTables)
      throws SQLException {
    List<StagingArea> neighbours = own.neighbours(database);
    database.session().commit();
    neighbours.stream()
        .filter(StagingArea::isGroup)
        .forEach(area -> new GroupSweep(pool, area, newTables).run());
    List<StagingArea> suspects =
        neighbours.stream()
            .filter(area -> !area.isGroup() && ifDead(area, false))
            .collect(Collectors.toList());
    if (suspects.isEmpty()) {
      return;
    }
    try {
      Thread.sleep(RECHECK_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return;
    }
    for (StagingArea area : suspects) {
      if (ifDead(area, true)) {
        LOG.info("Dropped the staging tables {}, which an earlier run left.", area);
      }
    }
  }

  /** Uses its own connection: closing that frees the lock, and a timeout may break it. */
  private boolean ifDead(StagingArea area, boolean drops) {
    try (Database database = pool.openAtOnce()) {
      try {
        StagingLease lease = new StagingLease(database, area);
        boolean isDead = lease.tryLock() && lease.hasLapsed();
        if (isDead && drops) {
          new StagingTables(database, area).drop();
        }
        return isDead;
      } catch (SQLException e) {
        LOG.debug("Leaving the staging tables {}: {}", area, database.session().explain(e));
        return false;
      }
    } catch (FaultException e) {
      LOG.debug("Leaving the staging tables {}: {}", area, e.getMessage());
      return false;
    }
  }
}
