package dev.isochron.database.write;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.row.Row;
import dev.isochron.database.write.commit.CommitProtocol;
import dev.isochron.database.write.commit.TaskAttempt;
import dev.isochron.database.write.commit.TaskOutput;
import dev.isochron.database.write.plan.RejectTable;
import dev.isochron.database.write.plan.Rejection;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.publish.RowCounts;
import dev.isochron.database.write.publish.UnaffectedRows;
import dev.isochron.fault.FaultException;
import dev.isochron.values.ValueListener;
import java.sql.SQLException;
import java.util.function.Supplier;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sorts one attempt's rows into those that fit and rejects, and counts both. */
final class TaskRows {
  private static final Logger LOG = LoggerFactory.getLogger(TaskRows.class);

  private final Dialect dialect;
  private final Supplier<Database> database;
  private final WritePlan plan;
  private final TaskAttempt attempt;
  private final ValueListener listener;
  private final TaskOutput output;
  @Nullable private TableWriter rows;
  @Nullable private TableWriter deletions;
  @Nullable private TableWriter rejects;
  private long written;
  private long rejected;
  private long withoutEffect;

  TaskRows(
      Supplier<Database> database,
      DatabasePool pool,
      WritePlan plan,
      TaskAttempt attempt,
      ValueListener listener)
      throws SQLException {
    this.dialect = pool.dialect();
    this.database = database;
    this.plan = plan;
    this.attempt = attempt;
    this.listener = listener;
    output = CommitProtocol.of(pool, plan).openTask(database, attempt);
  }

  void write(Row row) throws SQLException {
    if (output.isAlreadyCommitted()) {
      return;
    }
    if (!plan.isAtomic()) {
      finishDeletions();
    }
    if (rows == null || !rows.takes(row)) {
      finishRows();
      rows = new TableWriter(dialect, plan, row.fields(), output, listener, this::reject);
    }
    rows.write(row);
  }

  /** A direct load keeps the order of its rows and deletions. */
  void delete(Row row) throws SQLException {
    if (!plan.takesDeletions()) {
      throw new IllegalStateException("The load was not planned for deletions");
    }
    if (output.isAlreadyCommitted()) {
      return;
    }
    if (!plan.isAtomic()) {
      finishRows();
    }
    if (deletions == null || !deletions.takes(row)) {
      finishDeletions();
      deletions =
          new TableWriter(
              dialect, plan.forDeletions(), row.fields(), output, listener, this::rejectDeletion);
    }
    deletions.write(row);
  }

  /** A table has no row whose key it cannot hold. In a copy, none has a truncated key either. */
  private void rejectDeletion(Rejection rejection) throws SQLException {
    if (!plan.replaces() && !rejection.isOfForeignValue()) {
      reject(rejection);
    }
  }

  /** A key that matches no row is no surprise here: its row may have come and gone. */
  private void finishDeletions() throws SQLException {
    if (deletions != null) {
      deletions.finish();
      written += deletions.rows();
      deletions = null;
    }
  }

  void writeDirectly(TaskLoad.DirectWriter writer) throws SQLException {
    if (!output.isAlreadyCommitted()) {
      finishRows();
      written += writer.write(database.get());
    }
  }

  void reject(Rejection rejection) throws SQLException {
    RejectTable table = plan.rejects();
    if (table == null) {
      throw new FaultException(rejection.fault());
    }
    table.requireRoom(++rejected, rejection.fault().problem());
    Row entry = table.entry(rejection, attempt.task(), rejected, dialect.ownTables());
    if (rejects == null) {
      rejects =
          new TableWriter(
              dialect, table.plan(), entry.fields(), output, listener, TableWriter.Rejections.FAIL);
    }
    rejects.write(entry);
  }

  /** The rows go first, since the last of them may be refused. */
  void flush() throws SQLException {
    finishRows();
    finishDeletions();
    if (rejects != null) {
      rejects.finish();
      rejects = null;
    }
  }

  private void finishRows() throws SQLException {
    if (rows != null) {
      rows.finish();
      written += rows.rows();
      withoutEffect += rows.rowsWithoutEffect();
      rows = null;
    }
  }

  /** The counts are empty if an earlier attempt is known to have given them. */
  RowCounts commit() throws SQLException {
    flush();
    UnaffectedRows.requireNoneDropped(withoutEffect, plan);
    boolean isFirstToCommit = output.commit();
    if (output.isAlreadyCommitted()) {
      LOG.info("An earlier attempt of this task has committed, so this one wrote nothing.");
    }
    UnaffectedRows.warnOf(withoutEffect, plan);
    return isFirstToCommit ? new RowCounts(written, rejected) : RowCounts.NOTHING;
  }

  /** Frees what the connection's end does not. */
  void close() {
    output.close();
  }
}
