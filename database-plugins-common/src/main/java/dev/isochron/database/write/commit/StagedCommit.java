package dev.isochron.database.write.commit;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.staging.LeaseKeeper;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.staging.StagingTables;
import dev.isochron.database.staging.Sweeper;
import dev.isochron.database.write.plan.RejectTable;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.publish.Publisher;
import dev.isochron.fault.FaultException;
import java.sql.SQLException;
import java.util.Optional;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tasks commit to staging tables, and one transaction then publishes all their rows to the target.
 */
final class StagedCommit implements CommitProtocol {
  private static final Logger LOG = LoggerFactory.getLogger(StagedCommit.class);
  private static final int TRIES_TO_DROP = 2;

  private final DatabasePool pool;
  private final WritePlan plan;
  private final StagingArea area;
  private final Publisher publisher;
  @Nullable private LeaseKeeper keeper;
  private boolean isClean;

  StagedCommit(DatabasePool pool, WritePlan plan, StagingArea area) {
    this.pool = pool;
    this.plan = plan;
    this.area = area;
    publisher = new Publisher(pool, plan, area);
  }

  /** Creates the staging tables, and sweeps away those of killed runs. */
  @Override
  public synchronized void begin() {
    RejectTable rejects = plan.rejects();
    Database database = pool.open();
    try {
      new Sweeper(pool).sweepAround(area, database);
      new StagingTables(database, area)
          .create(plan.table(), rejects == null ? null : rejects.plan().table());
      keeper = LeaseKeeper.start(pool, database, area);
    } catch (SQLException e) {
      throw database.failure(
          "Could not create the staging tables " + area, e, "Check the server's log.");
    } finally {
      if (keeper == null) {
        database.close();
        close();
      }
    }
  }

  @Override
  public TaskOutput openTask(Database database, TaskAttempt attempt) throws SQLException {
    area.prepare(database);
    return new StagedOutput(database, plan, area, attempt);
  }

  @Override
  public synchronized void commit() {
    if (keeper != null) {
      keeper.stopRenewing();
    }
    Partitions.add(pool, plan, partitioner -> partitioner.beforePublishing(area.rows()));
    long rejected = publisher.publish().rejected();
    Optional.ofNullable(plan.rejects()).ifPresent(table -> table.warnOf(rejected));
  }

  @Override
  public boolean mayHaveChangedTable() {
    return publisher.mayHavePublished();
  }

  /** Drops the staging tables, whatever the outcome. */
  @Override
  public void close() {
    publisher.cancel();
    synchronized (this) {
      if (keeper != null) {
        keeper.close();
        keeper = null;
      }
      isClean = isClean || drop();
    }
  }

  /**
   * A stopped run interrupts this, before or meanwhile, and a connection can be lost on the way.
   */
  private boolean drop() {
    boolean wasInterrupted = false;
    String cause = "";
    try {
      for (int tries = 0; tries < TRIES_TO_DROP; tries++) {
        wasInterrupted |= Thread.interrupted();
        try (Database database = tries == 0 ? pool.open() : pool.openAtOnce()) {
          try {
            new StagingTables(database, area).drop();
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
