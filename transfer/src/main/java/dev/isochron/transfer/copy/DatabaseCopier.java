package dev.isochron.transfer.copy;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import dev.isochron.database.definition.NewTable;
import dev.isochron.database.definition.TableDefinitions;
import dev.isochron.database.definition.TableMapping;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.read.MultiTableSnapshot;
import dev.isochron.database.table.TableName;
import dev.isochron.database.write.group.GroupPlanner;
import dev.isochron.fault.FaultException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.annotation.Nullable;

/**
 * Runs a {@link CopyPlan} in this process: tables and ranges in parallel, all read at one moment.
 */
public final class DatabaseCopier implements Copier {

  private final DatabasePool from;
  private final DatabasePool to;
  private final CopyPlan plan;
  @Nullable private final RangeExecutor executor;
  private final BatchRuns batches;
  private final Map<PlannedTable, List<RangeCopy>> ranges = new HashMap<>();
  @Nullable private MultiTableSnapshot snapshot;

  public DatabaseCopier(DatabasePool from, DatabasePool to, CopyPlan plan) {
    this(from, to, plan, null);
  }

  /**
   * The executor gets the ranges, unless their snapshot can only be read on this JVM's connections.
   */
  public DatabaseCopier(
      DatabasePool from, DatabasePool to, CopyPlan plan, @Nullable RangeExecutor executor) {
    this.executor = executor;
    this.from = from;
    this.to = to;
    this.plan = plan;
    batches = new BatchRuns(plan);
  }

  @Override
  public List<TableProgress> progress() {
    return batches.progress();
  }

  @Override
  public void run() {
    try {
      for (PlannedTable table : plan.tables) {
        batches.requireRunning();
        ranges.put(table, table.ranges(from));
      }
      batches.run(this::copy);
    } finally {
      releaseSnapshot();
      batches.end();
    }
  }

  private List<RangeCopy> rangesOf(PlannedTable table) {
    return Objects.requireNonNull(ranges.get(table));
  }

  /** The remaining batches start with this one. */
  private void copy(List<PlannedTable> batch, List<List<PlannedTable>> remaining) {
    try (BatchLoad current = loadOf(batch)) {
      batches.begin(current);
      if (snapshot == null) {
        snapshot = snapshotOf(remaining.stream().flatMap(List::stream).collect(toList()));
      }
      MultiTableSnapshot readers = snapshot;
      batches.fill(batch, current, table -> tasksOf(table, readers));
      readers.requireSameTables(batch.stream().map(table -> table.copy.source).collect(toList()));
      // The source and the target may be one database, whose locks the commit needs.
      if (remaining.size() == 1) {
        releaseSnapshot();
      }
      commit(batch, current);
    } catch (FaultException e) {
      // A failed read may have cut the connection that held the snapshot.
      if (snapshot != null && snapshot.isPinned()) {
        releaseSnapshot();
      }
      throw e;
    }
  }

  private List<RangeRunner.Task> tasksOf(PlannedTable table, MultiTableSnapshot readers) {
    RangeExecutor runs = executorIn(readers);
    return rangesOf(table).stream()
        .<RangeRunner.Task>map(
            range -> (write, observer) -> runs.run(range.in(readers), write, observer))
        .collect(toList());
  }

  private RangeExecutor executorIn(MultiTableSnapshot readers) {
    return executor != null && !readers.isPinned()
        ? executor
        : (range, write, observer) -> range.run(readers, to, write, 0, observer);
  }

  private MultiTableSnapshot snapshotOf(List<PlannedTable> tables) {
    int count = tables.stream().mapToInt(table -> rangesOf(table).size()).sum();
    // A single query is consistent by itself.
    if (count == 1 || !plan.job.consistentRead) {
      return MultiTableSnapshot.none(from);
    }
    return CopySnapshot.take(from, tables, ranges, Math.min(count, plan.job.parallel));
  }

  private void releaseSnapshot() {
    if (snapshot != null) {
      snapshot.close();
      snapshot = null;
    }
  }

  /** A later batch is planned only now, when the tables that it refers to exist. */
  private BatchLoad loadOf(List<PlannedTable> batch) {
    if (plan.group().isPresent()) {
      return BatchLoad.atomic(to, plan.group().get());
    }
    boolean isDirect = batch.stream().anyMatch(PlannedTable::isDirect);
    try (Database source = from.open();
        Database target = to.open()) {
      GroupPlanner group = new GroupPlanner(target);
      List<TableMapping> mappings = new ArrayList<>();
      for (PlannedTable table : batch) {
        mappings.add(
            table.mapping(
                !table.isNew() ? null : isDirect ? table.target : group.workingName(table.target)));
      }
      batch.stream()
          .flatMap(table -> plan.parents.getOrDefault(table, emptyList()).stream())
          .distinct()
          .filter(parent -> !batch.contains(parent))
          .forEach(
              parent -> {
                if (parent.isNew()
                    && batches.progressOf(parent).status != TableProgress.Status.COPIED) {
                  throw new FaultException(
                      "It refers to table '" + parent.target + "', which was not copied.",
                      "Copy it again once that one has arrived.");
                }
                mappings.add(parent.mapping(null));
              });
      Map<TableName, NewTable> created =
          JobPlanner.byName(TableDefinitions.plan(source, target, mappings, plan.job.dataOnly));
      if (isDirect) {
        return new DirectBatchLoad(to, batch, created);
      }
      batch.forEach(table -> JobPlanner.add(table, created.get(table.target), group));
      return BatchLoad.atomic(to, group.plan());
    }
  }

  /**
   * A watermark that is neither saved nor withdrawn makes the next run stop, rather than append its
   * rows again.
   */
  private void commit(List<PlannedTable> batch, BatchLoad current) {
    WatermarkFolder folder = plan.job.watermarks;
    try {
      if (folder != null) {
        batch.forEach(table -> table.prepareWatermark(folder));
      }
      batches.requireRunning();
      current.commit();
    } catch (FaultException e) {
      if (folder != null && !current.mayHaveChangedTables()) {
        batch.forEach(table -> table.settleWatermark(folder, false));
      }
      throw e;
    }
    batch.forEach(table -> batches.progressOf(table).status = TableProgress.Status.COPIED);
    if (folder != null) {
      batch.forEach(table -> table.settleWatermark(folder, true));
    }
  }

  static FaultException stopped() {
    return new FaultException("The copy was stopped.", "Run it again.");
  }

  @Override
  public void cancel() {
    batches.cancel();
  }
}
