package dev.isochron.database.write;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.dialect.Partitioner;
import dev.isochron.database.staging.Ledger;
import dev.isochron.database.staging.StagedPart;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.table.TableName;
import dev.isochron.database.write.commit.TaskAttempt;
import dev.isochron.database.write.plan.RejectTable;
import dev.isochron.database.write.plan.Rejection;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.publish.RowCounts;
import dev.isochron.database.write.publish.UnaffectedRows;
import dev.isochron.fault.FaultException;
import dev.isochron.values.ValueListener;
import io.cdap.cdap.api.data.format.StructuredRecord;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sorts one attempt's records into rows and rejects, and accounts for both when it commits. */
final class TaskRows {
  private static final Logger LOG = LoggerFactory.getLogger(TaskRows.class);

  private final Database database;
  private final WritePlan plan;
  private final TaskAttempt attempt;
  private final ValueListener listener;
  @Nullable private final Partitioner partitioner;
  private final List<StagedPart> parts = new ArrayList<>();

  /** Whether an earlier attempt has put this task's rows into the target, for good. */
  private final boolean isDone;

  @Nullable private TableWriter rows;
  @Nullable private TableWriter rejects;
  private long nextPartId;
  private long written;
  private long rejected;
  private long withoutEffect;
  private boolean wasCounted;

  TaskRows(
      Database database,
      DatabasePool pool,
      WritePlan plan,
      TaskAttempt attempt,
      ValueListener listener)
      throws SQLException {
    this.database = database;
    this.plan = plan;
    this.attempt = attempt;
    this.listener = listener;
    partitioner = plan.isAtomic() ? null : plan.partitioner(database, pool).orElse(null);
    nextPartId = StagedPart.firstId(attempt.task());
    if (plan.staging() != null) {
      plan.staging().prepare(database);
    } else if (plan.operation().isKeyed()) {
      database.dialect().rows().beforeChanging(database.connection());
    }
    isDone =
        !plan.isAtomic()
            && !attempt.isFirst()
            && plan.rejects() != null
            && plan.rejects().provesCommitted(database, attempt.task());
  }

  void write(StructuredRecord record) throws SQLException {
    if (isDone) {
      return;
    }
    if (rows == null || !rows.takes(record.getSchema())) {
      finishRows();
      rows =
          new TableWriter(
              database,
              plan,
              record.getSchema(),
              listener,
              this::reject,
              staged(StagingArea::rows));
      if (partitioner != null) {
        rows.partitionWith(partitioner);
      }
    }
    rows.write(record);
  }

  private void reject(Rejection rejection) throws SQLException {
    RejectTable table = plan.rejects();
    if (table == null) {
      throw new FaultException(rejection.fault());
    }
    table.requireRoom(++rejected, rejection.fault().problem());
    StructuredRecord entry = table.entry(rejection, attempt.task(), rejected);
    if (rejects == null) {
      rejects =
          new TableWriter(
              database,
              table.plan(),
              entry.getSchema(),
              listener,
              TableWriter.Rejections.FAIL,
              staged(StagingArea::rejects));
    }
    rejects.write(entry);
  }

  @Nullable
  private TableWriter.Staged staged(Function<StagingArea, TableName> table) {
    return plan.staging() == null
        ? null
        : new TableWriter.Staged(table.apply(plan.staging()), nextPartId++);
  }

  /** The rows go first, since the last of them may be refused. */
  void flush() throws SQLException {
    finishRows();
    if (rejects != null) {
      rejects.finish();
      rejects.part(true).ifPresent(parts::add);
      rejects = null;
    }
  }

  private void finishRows() throws SQLException {
    if (rows != null) {
      rows.finish();
      written += rows.rows();
      withoutEffect += rows.rowsWithoutEffect();
      rows.part(false).ifPresent(parts::add);
      rows = null;
    }
  }

  void commit() throws SQLException {
    flush();
    UnaffectedRows.requireNoneDropped(withoutEffect, plan);
    if (plan.staging() != null) {
      Ledger ledger = new Ledger(database, plan.staging());
      wasCounted = !attempt.isFirst() && ledger.has(attempt.task());
      for (StagedPart part : parts) {
        ledger.add(attempt.task(), attempt.number(), part);
      }
    }
    database.session().commit();
    if (isDone) {
      LOG.info("An earlier attempt of this task has committed, so this one wrote nothing.");
    }
    UnaffectedRows.warnOf(withoutEffect, plan);
  }

  RowCounts counts() {
    return wasCounted ? RowCounts.NOTHING : new RowCounts(written, rejected);
  }
}
