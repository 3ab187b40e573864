package dev.isochron.transfer.copy;

import static java.util.stream.Collectors.toList;

import dev.isochron.database.changes.ChangeSource;
import dev.isochron.database.changes.ChangedRows;
import dev.isochron.database.dialect.ChangeLog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.staging.Sweeper;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps tables equal to their sources, round by round. The log gives only the keys that have
 * changed, and their rows are copied from one snapshot, so each round leaves the target as the
 * source once was.
 */
public final class ChangeCopier implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ChangeCopier.class);

  private final DatabasePool from;
  private final DatabasePool to;
  private final JobOptions job;
  @Nullable private volatile ChangeLog log;
  private String logName = "";
  @Nullable private volatile ChangeRound running;
  private volatile boolean isCancelled;
  private Optional<StandingPlan> standing = Optional.empty();

  public ChangeCopier(DatabasePool from, DatabasePool to, JobOptions job) {
    this.from = from;
    this.to = to;
    this.job = job;
  }

  /** Fails with whatever stands in the way of the next round, and changes nothing. */
  public CopyPlan check(List<TableRequest> requests) {
    CopyPlan plan = plan(requests);
    requireNoForeignRows(plan, PositionTable.among(to, plan.tables));
    return plan;
  }

  private CopyPlan plan(List<TableRequest> requests) {
    try (Database source = from.open();
        Database target = to.open()) {
      ChangeSource.require(
          source, requests.stream().map(request -> request.source).collect(toList()));
      CopyPlan plan = CopyPlanner.plan(source, target, requests, job);
      for (PlannedTable table : plan.tables) {
        table.isFollowed = true;
        RowCondition.requireSteady(source, table.copy);
        // A new table computes a generated column itself, so its first read may lack one.
        if (!table.isNew() || !table.copy.columns.keySet().containsAll(table.copy.source.key())) {
          ChangedRows.keyFieldsOf(table.read(), table.copy.source);
        }
      }
      return plan;
    }
  }

  /** Making a table equal to its source would delete what another has put there. */
  private void requireNoForeignRows(CopyPlan plan, Optional<CopyPosition> last) {
    List<Fault> faults = new ArrayList<>();
    try (Database target = to.open()) {
      for (PlannedTable table : plan.tables) {
        if (!table.copy.options.replaces
            && !last.flatMap(copy -> copy.versionOf(table)).isPresent()
            && !JobPlanner.isEmpty(target, table.existing)) {
          faults.add(
              Fault.of(
                  "Table '"
                      + table.target
                      + "' has rows, and is not a table that this copy has kept equal up to now.",
                  "Empty or drop it, or name another target. Or use {writeMode=replace} once, which copies every table again."));
        }
      }
    }
    FaultException.throwIfAny(faults);
  }

  /** The first round, or the next. A request that replaces has every row copied again. */
  public RoundResult round(
      List<TableRequest> requests,
      Consumer<CopyPlan> onPlan,
      Consumer<List<TableProgress>> onStart) {
    standing = Optional.empty();
    untrackKeyless(requests);
    CopyPlan plan = plan(requests);
    Optional<CopyPosition> known = PositionTable.among(to, plan.tables);
    if (known.isPresent() && finishRenames(plan, known.get())) {
      plan = plan(requests);
    }
    requireNoForeignRows(plan, known);
    onPlan.accept(plan);
    CopyPosition last = known.isPresent() ? known.get() : begin(plan);
    RoundResult result = run(last, plan, onStart);
    standing = StandingPlan.of(plan, requests);
    return result;
  }

  /**
   * The same, but quicker where many tables have not changed. The requests must have the options of
   * the last round's, except that none replaces.
   */
  public RoundResult nextRound(
      List<TableRequest> requests,
      Consumer<CopyPlan> onPlan,
      Consumer<List<TableProgress>> onStart) {
    CopyPlan plan =
        standing.filter(each -> each.serves(requests)).map(each -> each.plan).orElse(null);
    CopyPosition last = plan == null ? null : PositionTable.among(to, plan.tables).orElse(null);
    if (plan == null || last == null || last.position == null) {
      return round(requests, onPlan, onStart);
    }
    requireNoForeignRows(plan, Optional.of(last));
    onPlan.accept(plan);
    try {
      return roundFrom(last, plan).withStandingPlan().run(onStart, null);
    } catch (FaultException e) {
      standing = Optional.empty();
      if (isCancelled || e.faults().get(0).category() == Category.NETWORK || !isStillAt(last)) {
        throw e;
      }
      // The plan may have been at fault, as when the target's table has been dropped.
      return round(requests, onPlan, onStart);
    }
  }

  /** A failed round's commit may have happened after all, or another run's. */
  private boolean isStillAt(CopyPosition last) {
    return PositionTable.with(to, positions -> positions.find(last.tables.keySet()))
        .filter(copy -> copy.round == last.round)
        .isPresent();
  }

  private RoundResult run(CopyPosition last, CopyPlan plan, Consumer<List<TableProgress>> onStart) {
    ChangeRound round = roundFrom(last, plan);
    try {
      return round.run(onStart, null);
    } catch (FaultException e) {
      if (round.hasStartedLog()) {
        releaseUnused(last);
      }
      if (!round.mayPassWholly()) {
        throw e;
      }
      return roundFrom(last, plan)
          .run(
              onStart,
              "the target refused the changed rows in place, as when two swap a unique value");
    }
  }

  /** A source may refuse its application's updates to a followed table that has lost its key. */
  private void untrackKeyless(List<TableRequest> requests) {
    List<Table> keyed =
        requests.stream()
            .map(request -> request.source)
            .filter(table -> !table.key().isEmpty())
            .collect(toList());
    if (keyed.size() < requests.size()) {
      PositionTable.of(from, to, job, requests)
          .filter(copy -> copy.position != null)
          .ifPresent(copy -> logOf(copy).track(keyed));
    }
  }

  /** A first round that has failed must not leave the source keeping its log for nobody. */
  private void releaseUnused(CopyPosition last) {
    close();
    try {
      if (isStillAt(last)) {
        logOf(last).release();
      }
    } catch (FaultException e) {
      LOG.warn(
          "The source may still keep its log for this copy. Run the copy again, or stop it. {}",
          e.getMessage());
    }
  }

  /** A run that was killed after its commit may have left new tables under their working names. */
  private boolean finishRenames(CopyPlan plan, CopyPosition last) {
    List<TableName> missing =
        plan.tables.stream()
            .filter(table -> table.isNew() && last.versionOf(table).isPresent())
            .map(table -> table.target)
            .collect(toList());
    for (TableName table : missing) {
      new Sweeper(to)
          .sweepBeforeCreating(StagingArea.forGroup().in(table), Collections.singleton(table));
    }
    return !missing.isEmpty();
  }

  private CopyPosition begin(CopyPlan plan) {
    CopyPosition first = CopyPosition.first(plan.tables);
    return PositionTable.with(
        to,
        positions -> {
          positions.add(first);
          return first;
        });
  }

  private ChangeRound roundFrom(CopyPosition last, CopyPlan plan) {
    ChangeRound round = new ChangeRound(from, to, plan, logOf(last), last);
    running = round;
    if (isCancelled) {
      throw DatabaseCopier.stopped();
    }
    return round;
  }

  private ChangeLog logOf(CopyPosition copy) {
    ChangeLog open = log;
    if (open == null || !logName.equals(copy.name)) {
      close();
      open = ChangeSource.open(from, copy.name);
      log = open;
      logName = copy.name;
    }
    return open;
  }

  /** From any thread. The round then cleans up and fails, unless its commit has begun. */
  public void cancel() {
    isCancelled = true;
    Optional.ofNullable(running).ifPresent(ChangeRound::cancel);
    Optional.ofNullable(log).ifPresent(ChangeLog::close);
  }

  @Override
  public void close() {
    Optional.ofNullable(log).ifPresent(ChangeLog::close);
    log = null;
  }
}
