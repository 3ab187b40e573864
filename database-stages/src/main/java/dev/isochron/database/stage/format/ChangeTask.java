package dev.isochron.database.stage.format;

import dev.isochron.database.changes.ChangeSource;
import dev.isochron.database.changes.ChangedKeys;
import dev.isochron.database.changes.ChangedRows;
import dev.isochron.database.dialect.ChangeLog;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.read.MultiTableSnapshot;
import dev.isochron.database.read.ResultRow;
import dev.isochron.database.stage.record.ChangeRecords;
import dev.isochron.database.stage.record.ReadRecord;
import dev.isochron.database.stage.watermark.ChangesRequest;
import dev.isochron.database.stage.watermark.PendingPosition;
import dev.isochron.database.stage.watermark.SavedPosition;
import dev.isochron.database.table.Table;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;
import org.apache.hadoop.conf.Configuration;

/**
 * The one task of a run that goes on from a position. It gives the deletes first: a sink that
 * applies records as they come must free a changed key's unique values before it takes them again.
 */
final class ChangeTask implements AutoCloseable {
  private final ChangeRead read;
  private final ChangeRecords records;
  private final ChangedKeys keys = new ChangedKeys();
  private Iterator<ReadRecord> deletes = Collections.emptyIterator();
  @Nullable private MultiTableSnapshot snapshot;
  @Nullable private ChangedRows rows;

  ChangeTask(ChangeRead read, ChangeRecords records) {
    this.read = read;
    this.records = records;
  }

  void open(DatabasePool pool, Configuration configuration) throws IOException {
    MultiTableSnapshot moment;
    PendingPosition pending = read.pending();
    SavedPosition start =
        pending
            .start(configuration)
            .orElseThrow(() -> new IOException("The run has ended without this task"));
    boolean hasEnd = pending.hasEnd(configuration);
    Table table;
    try (ChangeLog log = ChangeSource.open(pool, start.reader())) {
      table = read.requireSameTable(start, log, pool);
      List<Table> tables = Collections.singletonList(table);
      log.track(tables);
      log.beforeSnapshot();
      moment =
          MultiTableSnapshot.take(
              pool, tables, Collections.singletonList(read.rows()), Collections.emptyList(), 1);
      snapshot = moment;
      Optional<String> exact = ChangeSource.positionOf(moment, log);
      String end = log.read(start.position(), tables, keys);
      Optional<String> reason = keys.whollyChanged(table);
      if (reason.isPresent()) {
        throw read.whollyChanged(reason.get());
      }
      read.requireSameTable(start, log, pool);
      if (!hasEnd) {
        pending.writeEnd(start.followingFrom(exact.orElse(end)), configuration);
      }
    } catch (FaultException e) {
      throw e.map(ChangeTask::withPipelinesRemedy);
    }
    try (ChangedRows present = rowsOf(table, moment)) {
      while (present.nextRow() != null) {
        // Only the rows that are there tell which keys are gone.
      }
      moment.requireSameTables(Collections.singletonList(table));
      deletes =
          records.deletes(table, present.keyFields(), present.goneKeys(), pool.dialect().types());
    }
    rows = rowsOf(table, moment);
  }

  private ChangedRows rowsOf(Table table, MultiTableSnapshot moment) {
    return new ChangedRows(moment, read.rows(), keys.sharesOf(table, 1).get(0));
  }

  /** A sink with an operationField refuses the writeMode that the log's remedy names. */
  private static Fault withPipelinesRemedy(Fault fault) {
    String copys = Fault.of("", ChangeLog.START_AGAIN).remedy();
    return fault.remedy().contains(copys)
        ? Fault.of(fault.problem(), fault.remedy().replace(copys, ChangesRequest.START_AGAIN))
            .in(fault.category())
        : fault;
  }

  /** Null after the last. */
  @Nullable
  ReadRecord next() {
    if (deletes.hasNext()) {
      try {
        return deletes.next();
      } catch (FaultException e) {
        throw e.map(
            fault ->
                fault
                    .adding("It is the key of a deleted row.")
                    .suggesting("If that does not help: " + ChangesRequest.START_AGAIN));
      }
    }
    ResultRow row = rows == null ? null : rows.nextRow();
    return row == null ? null : records.upsert(row);
  }

  @Override
  public void close() {
    if (rows != null) {
      rows.close();
    }
    if (snapshot != null) {
      snapshot.close();
    }
  }
}
