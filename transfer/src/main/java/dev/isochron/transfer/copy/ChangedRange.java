package dev.isochron.transfer.copy;

import dev.isochron.database.changes.ChangedKeys;
import dev.isochron.database.changes.ChangedRows;
import dev.isochron.database.changes.KeyShare;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.read.MultiTableSnapshot;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.ResultRow;
import dev.isochron.database.row.ValueRow;
import dev.isochron.database.table.Table;
import dev.isochron.database.write.TaskLoad;
import dev.isochron.database.write.commit.TaskAttempt;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.publish.RowCounts;
import dev.isochron.values.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Stages the rows of a share of a table's changed keys, and the keys that have no row any more. */
final class ChangedRange implements RangeRunner.Task {
  /** Fewer are read before another connection has logged in. */
  private static final int KEYS_WORTH_A_STREAM = 5000;

  private final PlannedTable table;
  private final int task;
  private final KeyShare keys;
  private final MultiTableSnapshot snapshot;
  private final DatabasePool to;

  private ChangedRange(
      PlannedTable table, int task, KeyShare keys, MultiTableSnapshot snapshot, DatabasePool to) {
    this.table = table;
    this.task = task;
    this.keys = keys;
    this.snapshot = snapshot;
    this.to = to;
  }

  /** The tasks for all of the table's changed keys, of which there are no more than streams. */
  static List<RangeRunner.Task> allOf(
      PlannedTable table,
      ChangedKeys keys,
      int streams,
      MultiTableSnapshot snapshot,
      DatabasePool to) {
    Table source = table.copy.source;
    int count = Math.max(1, Math.min(streams, keys.countOf(source) / KEYS_WORTH_A_STREAM));
    List<RangeRunner.Task> tasks = new ArrayList<>();
    for (KeyShare share : keys.sharesOf(source, count)) {
      tasks.add(new ChangedRange(table, tasks.size(), share, snapshot, to));
    }
    return tasks;
  }

  @Override
  public RowCounts run(WritePlan write, RangeCopy.Observer observer) {
    ReadPlan read = table.read();
    RowFilter filter =
        table.filter(snapshot.dialect().types(), write, to.dialect().types(), observer);
    try (TaskLoad load = new TaskLoad(to, write, new TaskAttempt(task, 0), observer);
        ChangedRows rows = new ChangedRows(snapshot, read, keys)) {
      observer.stoppedBy(
          () -> {
            rows.abort();
            load.cancel();
          });
      List<Field> keyFields =
          IntStream.of(rows.keyFields()).mapToObj(read.fields()::get).collect(Collectors.toList());
      long passed = 0;
      for (ResultRow row = rows.nextRow(); row != null; row = rows.nextRow()) {
        ResultRow kept = filter.apply(row);
        // A row that is set aside must not leave its old self behind.
        if (kept == null || write.rejects() != null) {
          load.delete(new ValueRow(keyFields, rows.keyOf(row)));
        }
        if (kept != null) {
          load.write(kept);
          observer.read(1);
          passed++;
        }
      }
      List<Object[]> gone = rows.goneKeys();
      gone.forEach(key -> load.delete(new ValueRow(keyFields, key)));
      observer.deleted(gone.size());
      long rejected = load.commit().rejected();
      return new RowCounts(Math.max(0, passed - rejected), rejected);
    } finally {
      observer.stoppedBy(null);
    }
  }
}
