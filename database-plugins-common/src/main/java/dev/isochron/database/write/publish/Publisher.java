package dev.isochron.database.write.publish;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.staging.StagingLease;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.fault.FaultException;
import java.sql.SQLException;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Commits an atomic load's {@link Publication}, and learns the outcome if the answer is lost. */
public final class Publisher {
  private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);
  private static final String UNCHANGED = "The table is unchanged.";

  private final DatabasePool pool;
  private final WritePlan plan;
  private final StagingArea area;
  @Nullable private Database preparing;
  private boolean isCancelled;
  private volatile boolean mayHavePublished;

  public Publisher(DatabasePool pool, WritePlan plan, StagingArea area) {
    this.pool = pool;
    this.plan = plan;
    this.area = area;
  }

  public RowCounts publish() {
    RowCounts counts;
    Publication publication;
    FaultException failedCommit = null;
    try (Database database = pool.open()) {
      publication = new Publication(database, plan, area);
      counts = prepare(publication, database);
      mayHavePublished = true;
      try {
        database.session().commit();
      } catch (SQLException e) {
        failedCommit = failure(database, e);
      }
    }
    // A commit can succeed and lose its answer. Failing the run would invite a second load.
    if (failedCommit != null && !wasPublished()) {
      mayHavePublished = false;
      throw failedCommit;
    }
    LOG.info("Published {} rows to table '{}'.", counts.written(), plan.table().name());
    UnaffectedRows.warnOf(publication.rowsWithoutEffect(), plan);
    return counts;
  }

  public boolean mayHavePublished() {
    return mayHavePublished;
  }

  private RowCounts prepare(Publication publication, Database database) {
    proceedWith(database);
    try {
      return publication.prepare();
    } catch (SQLException e) {
      throw failure(database, e);
    } finally {
      proceedWith(null);
    }
  }

  /** A run that was stopped should not load after all. */
  private synchronized void proceedWith(@Nullable Database cancellable) {
    preparing = cancellable;
    if (isCancelled || Thread.currentThread().isInterrupted()) {
      throw new FaultException(
          "The run was stopped before table '" + plan.table().name() + "' was published.",
          UNCHANGED);
    }
  }

  /** From another thread. A commit that has begun goes on. */
  public synchronized void cancel() {
    isCancelled = true;
    if (preparing != null) {
      preparing.session().abort();
    }
  }

  private FaultException failure(Database database, SQLException cause) {
    boolean mayBeTheMode =
        !database.session().isLost(cause) && !database.dialect().rows().isAboutRow(cause);
    return database.failure(
        "Publishing to table '" + plan.table().name() + "' failed",
        cause,
        mayBeTheMode
            ? UNCHANGED
                + " If a limit or a trigger forbids one statement for all the rows, set {loadMode to direct}."
            : UNCHANGED);
  }

  private boolean wasPublished() {
    String cause;
    try (Database database = pool.open()) {
      try {
        area.prepare(database);
        return new StagingLease(database, area).wasPublished();
      } catch (SQLException e) {
        cause = database.session().explain(e);
      }
    } catch (FaultException e) {
      cause = e.faults().get(0).problem();
    }
    throw new FaultException(
        "The commit to table '"
            + plan.table().name()
            + "' got no answer, and its outcome could not be learnt: "
            + cause,
        "The table has all of this run's rows or none. Check which before you run it again.");
  }
}
