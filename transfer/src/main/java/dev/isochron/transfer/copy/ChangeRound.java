package dev.isochron.transfer.copy;

import static java.util.stream.Collectors.toList;

import dev.isochron.database.changes.ChangeSource;
import dev.isochron.database.changes.ChangedKeys;
import dev.isochron.database.definition.NewTable;
import dev.isochron.database.definition.TableDefinitions;
import dev.isochron.database.definition.TableMapping;
import dev.isochron.database.dialect.ChangeLog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.read.MultiTableSnapshot;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.database.write.group.GroupPlan;
import dev.isochron.database.write.group.GroupPlanner;
import dev.isochron.database.write.group.LoadGroup;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/** Brings the target from one position of the source's log to the next, in one transaction. */
final class ChangeRound {
  private final DatabasePool from;
  private final DatabasePool to;
  private final CopyPlan plan;
  private final ChangeLog log;
  private final CopyPosition last;
  private final BatchRuns runs;
  private final List<Table> sources;
  private final ChangedKeys keys = new ChangedKeys();
  private final List<String> notes = new ArrayList<>();

  /** The tables of which every row is copied. */
  private final Map<PlannedTable, List<RangeCopy>> whole = new HashMap<>();

  private boolean hasStandingPlan;
  private boolean hasStartedLog;
  private boolean mayPassWholly;
  private volatile boolean isCancelled;

  ChangeRound(DatabasePool from, DatabasePool to, CopyPlan plan, ChangeLog log, CopyPosition last) {
    this.from = from;
    this.to = to;
    this.plan = plan;
    this.log = log;
    this.last = last;
    runs = new BatchRuns(plan);
    sources = plan.tables.stream().map(table -> table.copy.source).collect(toList());
  }

  /** For a plan that an earlier round has made. */
  ChangeRound withStandingPlan() {
    hasStandingPlan = true;
    return this;
  }

  /** With a reason, which completes "because ...", it copies every row of every table. */
  RoundResult run(Consumer<List<TableProgress>> onStart, @Nullable String reasonForAll) {
    String start =
        plan.tables.stream().allMatch(table -> table.copy.options.replaces) ? null : last.position;
    if (start == null || reasonForAll != null) {
      plan.tables.forEach(table -> copyWholly(table, ""));
    }
    if (reasonForAll != null) {
      notes.add("Every table was copied again, because " + reasonForAll + ".");
    }
    String position = start;
    if (position == null) {
      // Whatever the target refuses is found before the source holds anything.
      groupOf(plan.tables);
      if (last.position != null && !log.isOwn(last.position)) {
        notes.add(
            "The earlier rounds had another source. If that holds a slot and a publication named "
                + last.name
                + ", drop them there, or it keeps its log for ever.");
      }
      hasStartedLog = true;
      position = log.start(sources);
      log.holdings().ifPresent(notes::add);
    } else {
      log.track(sources);
    }
    // Only now, since a table's version may change as the log takes it in.
    TableVersions versions = new TableVersions(from, log, plan.tables);
    if (start != null) {
      for (PlannedTable table : plan.tables) {
        versions.reasonToCopyWholly(table, last).ifPresent(reason -> copyWholly(table, reason));
      }
      log.beforeSnapshot();
    }
    // Locks on the others, round after round, would get in the way of every migration.
    Set<PlannedTable> locked = new HashSet<>(whole.keySet());
    Instant asOf = Instant.now();
    List<PlannedTable> batch;
    try (MultiTableSnapshot snapshot =
        CopySnapshot.take(from, plan.tables, whole, plan.job.parallel)) {
      Optional<String> exact = ChangeSource.positionOf(snapshot, log);
      if (start != null) {
        position = readLog(start);
      }
      position = exact.orElse(position);
      batch = tablesThat(this::hasChanged);
      versions.requireSame(tablesThat(table -> !hasChanged(table)));
      List<PlannedTable> unlocked =
          tablesThat(table -> hasChanged(table) && !locked.contains(table));
      apply(
          batch,
          snapshot,
          last.next(position, versions.followed),
          onStart,
          () -> versions.requireSame(unlocked));
    } catch (FaultException e) {
      throw start == null ? e : e.map(ChangeRound::withDefinitionsRemedy);
    } finally {
      runs.end();
    }
    confirm(position);
    noteLeftTables(versions.followed);
    return new RoundResult(start == null, asOf, progressOf(batch), notes);
  }

  /** The source has taken the row, so it may be the target that has fallen behind. */
  private static Fault withDefinitionsRemedy(Fault fault) {
    return fault.category() == Category.DATA
        ? fault.suggesting(
            "If the source has got a new partition, type, key or constraint, or lost one, do the same in the target,"
                + " or drop the target's table to have it created again.")
        : fault;
  }

  private String readLog(String start) {
    CascadedRows listener = new CascadedRows(from, to, plan.tables, whole.keySet(), keys);
    String end = log.read(start, sources, listener);
    listener.finish();
    for (PlannedTable table : plan.tables) {
      keys.whollyChanged(table.copy.source).ifPresent(reason -> copyWholly(table, reason));
    }
    return end;
  }

  private boolean hasChanged(PlannedTable table) {
    return whole.containsKey(table) || keys.countOf(table.copy.source) > 0;
  }

  private List<PlannedTable> tablesThat(Predicate<PlannedTable> test) {
    return plan.tables.stream().filter(test).collect(toList());
  }

  /** The round is committed, and the next one confirms a later position. */
  private void confirm(String position) {
    try {
      log.confirm(position);
    } catch (FaultException e) {
      if (!isCancelled && e.faults().get(0).category() != Category.NETWORK) {
        throw e;
      }
      notes.add("The source keeps this round's part of its log until the next round.");
    }
  }

  /** If so, no earlier position is of any use. */
  boolean hasStartedLog() {
    return hasStartedLog;
  }

  private void copyWholly(PlannedTable table, String reason) {
    runs.requireRunning();
    if (!whole.containsKey(table)) {
      whole.put(table, table.ranges(from));
      if (!reason.isEmpty()) {
        notes.add(
            "Table '" + table.copy.source.name() + "' was copied whole, because " + reason + ".");
      }
    }
  }

  private void noteLeftTables(Map<String, CopyPosition.Followed> followed) {
    last.tables.keySet().stream()
        .filter(name -> !followed.containsKey(name))
        .sorted()
        .forEach(
            name ->
                notes.add(
                    "Table '"
                        + name
                        + "' is no longer among the copy's tables, and stays as it is."));
  }

  private void apply(
      List<PlannedTable> batch,
      MultiTableSnapshot snapshot,
      CopyPosition next,
      Consumer<List<TableProgress>> onStart,
      Runnable afterReading) {
    if (batch.isEmpty()) {
      if (!Objects.equals(next.position, last.position) || !next.tables.equals(last.tables)) {
        PositionTable.with(
            to,
            positions -> {
              positions.move(last, next);
              return true;
            });
      }
      return;
    }
    if (hasStandingPlan) {
      StandingPlan.checkSources(from, batch);
    }
    GroupPlan group = groupOf(batch);
    onStart.accept(progressOf(batch));
    try (BatchLoad load =
        BatchLoad.of(
            new LoadGroup(to, group, target -> new PositionTable(target).move(last, next)))) {
      runs.begin(load);
      runs.fill(batch, load, table -> tasksOf(table, snapshot));
      snapshot.requireSameTables(batch.stream().map(table -> table.copy.source).collect(toList()));
      // The source and the target may be one database, whose locks the commit needs.
      snapshot.close();
      afterReading.run();
      runs.requireRunning();
      commit(load, group);
    }
    progressOf(batch).forEach(table -> table.status = TableProgress.Status.COPIED);
  }

  private void commit(BatchLoad load, GroupPlan group) {
    try {
      load.commit();
    } catch (FaultException e) {
      mayPassWholly =
          group.updatesSomeRows()
              && !load.mayHaveChangedTables()
              && e.faults().get(0).category() == Category.DATA;
      throw e;
    }
  }

  /** After a failure: whether rows may only have been refused for the order of their updates. */
  boolean mayPassWholly() {
    return mayPassWholly;
  }

  private List<RangeRunner.Task> tasksOf(PlannedTable table, MultiTableSnapshot snapshot) {
    List<RangeCopy> ranges = whole.get(table);
    return ranges == null
        ? ChangedRange.allOf(table, keys, plan.job.parallel, snapshot, to)
        : ranges.stream()
            .<RangeRunner.Task>map(
                range ->
                    (write, observer) -> range.in(snapshot).run(snapshot, to, write, 0, observer))
            .collect(toList());
  }

  /** Every table is mapped, since a new one may refer to one that has not changed. */
  private GroupPlan groupOf(List<PlannedTable> batch) {
    try (Database source = from.open();
        Database target = to.open()) {
      GroupPlanner group = new GroupPlanner(target);
      List<TableMapping> mappings =
          plan.tables.stream()
              .map(table -> table.mapping(table.isNew() ? group.workingName(table.target) : null))
              .collect(toList());
      Map<TableName, NewTable> created =
          JobPlanner.byName(TableDefinitions.plan(source, target, mappings, plan.job.dataOnly));
      for (PlannedTable table : batch) {
        if (table.isNew()) {
          JobPlanner.add(table, created.get(table.target), group);
        } else {
          LoadSpec replace = table.loadSpec().replacing();
          group.addExisting(whole.containsKey(table) ? replace : replace.takingDeletions());
        }
      }
      return group.plan();
    }
  }

  private List<TableProgress> progressOf(List<PlannedTable> batch) {
    return batch.stream().map(runs::progressOf).collect(toList());
  }

  void cancel() {
    isCancelled = true;
    runs.cancel();
  }
}
