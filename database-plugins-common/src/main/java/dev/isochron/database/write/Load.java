package dev.isochron.database.write;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.dialect.Partitioner;
import dev.isochron.database.staging.LeaseKeeper;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.staging.StagingTables;
import dev.isochron.database.staging.Sweeper;
import dev.isochron.database.write.commit.RepeatedKeys;
import dev.isochron.database.write.plan.RejectTable;
import dev.isochron.database.write.plan.Sequences;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.publish.Publisher;
import dev.isochron.fault.FaultException;
import java.sql.SQLException;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A whole run's load: what comes before its tasks, and what makes or undoes their work. */
public final class Load implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Load.class);
  private static final int TRIES_TO_DROP = 2;

  private final DatabasePool pool;
  private final WritePlan plan;
  @Nullable private final Publisher publisher;
  @Nullable private LeaseKeeper keeper;
  @Nullable private RepeatedKeys repeatedKeys;
  private boolean isClean;

  public Load(DatabasePool pool, WritePlan plan) {
    this.pool = pool;
    this.plan = plan;
    publisher = plan.staging() == null ? null : new Publisher(pool, plan, plan.staging());
  }

  /** Creates the staging tables, if the load has any, and sweeps away those of killed runs. */
  public synchronized void begin() {
    repeatedKeys = RepeatedKeys.watch(pool, plan).orElse(null);
    StagingArea area = plan.staging();
    if (area == null) {
      return;
    }
    Database database = pool.open();
    try {
      new Sweeper(pool).sweepAround(area, database);
      new StagingTables(database, area)
          .create(plan.table(), plan.rejects() == null ? null : plan.rejects().plan().table());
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

  /** After the last task has committed. */
  public synchronized void commit() {
    if (keeper != null) {
      keeper.stopRenewing();
    }
    addPartitions();
    if (publisher != null) {
      warnOfRejects(publisher.publish().rejected());
    }
    Sequences.advance(pool, plan);
    if (publisher == null && plan.rejects() != null) {
      countRejects(plan.rejects());
    }
    if (repeatedKeys != null) {
      repeatedKeys.requireNoMore();
    }
  }

  /** For a commit that failed. */
  public boolean mayHaveChangedTable() {
    return publisher == null || publisher.mayHavePublished();
  }

  private void addPartitions() {
    if (plan.partitioning().isEmpty()) {
      return;
    }
    try (Database database = pool.open()) {
      try {
        Partitioner partitioner =
            plan.partitioner(database, pool).orElseThrow(IllegalStateException::new);
        if (plan.staging() == null) {
          partitioner.afterWriting();
        } else {
          partitioner.beforePublishing(plan.staging().rows());
        }
      } catch (SQLException e) {
        throw database.failure(
            "Could not add partitions to table '" + plan.table().name() + "'",
            e,
            "Check that the user owns it, or add them beforehand.");
      }
    }
  }

  private void countRejects(RejectTable table) {
    try (Database database = pool.open()) {
      try {
        database.beginReading();
        long rejected = database.count(table.entriesOfRun(database));
        warnOfRejects(rejected);
        table.requireRoom(database, rejected, table.entriesOfRun(database));
      } catch (SQLException e) {
        throw database.failure(
            "Could not count the rejects in " + table, e, "The tasks have committed their rows.");
      }
    }
  }

  private void warnOfRejects(long rejected) {
    if (rejected > 0) {
      LOG.warn("{} rows were rejected. They are in {}.", rejected, plan.rejects());
    }
  }

  /** Drops the staging tables, whatever the outcome. Any thread may call it, at any time. */
  @Override
  public void close() {
    if (publisher != null) {
      publisher.cancel();
    }
    cleanUp();
  }

  private synchronized void cleanUp() {
    if (keeper != null) {
      keeper.close();
      keeper = null;
    }
    isClean = isClean || plan.staging() == null || drop(plan.staging());
  }

  /**
   * A stopped run interrupts this, before or meanwhile, and a connection can be lost on the way.
   */
  private boolean drop(StagingArea area) {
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
