package dev.isochron.transfer.copy;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.ResultRow;
import dev.isochron.database.read.RowReader;
import dev.isochron.database.read.Split;
import dev.isochron.database.read.SplitEnumerator;
import dev.isochron.database.write.Load;
import dev.isochron.database.write.TaskLoad;
import dev.isochron.database.write.commit.TaskAttempt;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.values.ValueListener;
import java.util.List;

/**
 * Copies a table between two databases in this process, with the checks and the commit of a
 * pipeline.
 */
public final class TableCopier {
  private final DatabasePool from;
  private final DatabasePool to;
  private final ValueListener listener;

  public TableCopier(DatabasePool from, DatabasePool to, ValueListener listener) {
    this.from = from;
    this.to = to;
    this.listener = listener;
  }

  /** Creates the target if it is missing, and gives the number of rows that it took. */
  public long copy(TableCopy copy) {
    ReadPlan read;
    WritePlan write;
    try (Database source = from.open();
        Database target = to.open()) {
      read = copy.readSpec().withoutWatermark().plan(source);
      if (OffsetCheck.applies(source, copy)) {
        OffsetCheck.ofTable(source, target, copy);
      }
      new CopyPlanner(source, target, copy.options).createIfMissing(copy);
      write = copy.loadSpec().input(read.fields()).prepare(target, null, "copy");
    }
    try (SplitEnumerator enumerator = new SplitEnumerator(read, from);
        Load load = new Load(to, write)) {
      List<Split> splits;
      try (Database source = from.open()) {
        splits = enumerator.splits(source);
      }
      load.begin();
      long written = 0;
      for (int task = 0; task < splits.size(); task++) {
        written += copySplit(read, splits.get(task), write, task);
      }
      load.commit();
      return written;
    }
  }

  private long copySplit(ReadPlan read, Split split, WritePlan write, int task) {
    try (Database source = from.open();
        RowReader rows = RowReader.open(source, read, split);
        TaskLoad load = new TaskLoad(to, write, new TaskAttempt(task, 0), listener)) {
      for (ResultRow row = rows.next(); row != null; row = rows.next()) {
        load.write(row);
      }
      return load.commit().written();
    }
  }
}
