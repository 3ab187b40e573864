package dev.isochron.database.write;

import dev.isochron.database.dialect.Connector;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.Partitioner;
import dev.isochron.database.fault.FaultException;
import dev.isochron.database.staging.Ledger;
import dev.isochron.database.staging.Part;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.table.TableName;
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
  private final Attempt attempt;
  private final ValueListener listener;
  @Nullable private final Partitioner partitioner;
  private final List<Part> parts = new ArrayList<>();

  /** Whether an earlier attempt has put this task's rows into the target, for good. */
  private final boolean isDone;

  @Nullable private Channel rows;
  @Nullable private Channel rejects;
  private long nextPartId;
  private long written;
  private long rejected;
  private long withoutEffect;
  private boolean wasCounted;

  TaskRows(
      Database database,
      Connector connector,
      WritePlan plan,
      Attempt attempt,
      ValueListener listener)
      throws SQLException {
    this.database = database;
    this.plan = plan;
    this.attempt = attempt;
    this.listener = listener;
    partitioner = plan.isAtomic() ? null : plan.partitioner(database, connector).orElse(null);
    nextPartId = Part.firstId(attempt.task);
    if (plan.staging != null) {
      plan.staging.prepare(database);
    } else if (plan.operation.isKeyed()) {
      database.dialect().rows().beforeChanging(database.connection());
    }
    isDone =
        !plan.isAtomic()
            && !attempt.isFirst()
            && plan.rejects != null
            && plan.rejects.provesCommitted(database, attempt.task);
  }

  void write(StructuredRecord record) throws SQLException {
    if (isDone) {
      return;
    }
    if (rows == null || !rows.takes(record.getSchema())) {
      finishRows();
      rows =
          new Channel(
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
    RejectTable table = plan.rejects;
    if (table == null) {
      throw new FaultException(rejection.fault);
    }
    table.requireRoom(++rejected, rejection.fault.problem());
    StructuredRecord entry = table.entry(rejection, attempt.task, rejected);
    if (rejects == null) {
      rejects =
          new Channel(
              database,
              table.plan,
              entry.getSchema(),
              listener,
              Channel.Rejections.FAIL,
              staged(StagingArea::rejects));
    }
    rejects.write(entry);
  }

  @Nullable
  private Channel.Staged staged(Function<StagingArea, TableName> table) {
    return plan.staging == null
        ? null
        : new Channel.Staged(table.apply(plan.staging), nextPartId++);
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
    Shortfall.requireNoneDropped(withoutEffect, plan);
    if (plan.staging != null) {
      Ledger ledger = new Ledger(database, plan.staging);
      wasCounted = !attempt.isFirst() && ledger.has(attempt.task);
      for (Part part : parts) {
        ledger.add(attempt.task, attempt.number, part);
      }
    }
    database.session().commit();
    if (isDone) {
      LOG.info("An earlier attempt of this task has committed, so this one wrote nothing.");
    }
    Shortfall.warnOf(withoutEffect, plan);
  }

  Tally tally() {
    return wasCounted ? Tally.NOTHING : new Tally(written, rejected);
  }
}
