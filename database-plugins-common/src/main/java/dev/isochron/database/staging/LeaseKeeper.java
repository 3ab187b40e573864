package dev.isochron.database.staging;

import dev.isochron.database.connect.watchdog.Threads;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.fault.FaultException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a {@link StagingLease} in the background, through lost connections, until it is closed. */
public final class LeaseKeeper implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LeaseKeeper.class);

  private final DatabasePool pool;
  private final List<StagingArea> areas;
  private final long periodMillis;
  private final Thread thread = new Thread(this::keep, "isochron-lease");
  private final CountDownLatch closing = new CountDownLatch(1);
  private final Object renewing = new Object();
  private boolean renews = true;
  @Nullable private volatile Database database;

  private LeaseKeeper(DatabasePool pool, Database holder, List<StagingArea> areas) {
    this.pool = pool;
    this.areas = areas;
    this.database = holder;
    this.periodMillis = new StagingLease(holder, areas.get(0)).renewalPeriod().toMillis();
  }

  /** Takes over the connection that created the lease. A group has one in each schema. */
  public static LeaseKeeper start(DatabasePool pool, Database holder, List<StagingArea> areas) {
    LeaseKeeper keeper = new LeaseKeeper(pool, holder, areas);
    keeper.thread.setDaemon(true);
    keeper.thread.start();
    return keeper;
  }

  private void keep() {
    try {
      while (!closing.await(periodMillis, TimeUnit.MILLISECONDS)) {
        boolean wasConnected = database != null;
        // If the old connection turns out to be lost, a new one is tried at once.
        if (!renew() && !(wasConnected && renew())) {
          LOG.debug("Could not renew the lease of {}; trying again later.", areas);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      disconnect();
    }
  }

  private boolean renew() {
    try {
      Database current = database;
      if (current == null) {
        current = pool.openAtOnce();
        database = current;
        areas.get(0).prepare(current);
      }

      synchronized (renewing) {
        if (renews) {
          // A sweep may hold the lock for a moment, so every renewal asks again.
          new StagingLease(current, areas.get(0)).tryLock();
          for (StagingArea area : areas) {
            new StagingLease(current, area).renew();
          }
        }
      }
      return true;
    } catch (SQLException | FaultException e) {
      disconnect();
      return false;
    }
  }

  /** A publication writes the lease's row, and would conflict with a renewal. The lock stays. */
  public void stopRenewing() {
    synchronized (renewing) {
      renews = false;
    }
  }

  private void disconnect() {
    Database current = database;
    database = null;
    if (current != null) {
      current.close();
    }
  }

  @Override
  public void close() {
    closing.countDown();
    if (!Threads.hasEnded(thread)) {
      thread.interrupt();
      Optional.ofNullable(database).ifPresent(stuck -> stuck.session().abort());
    }
  }
}
