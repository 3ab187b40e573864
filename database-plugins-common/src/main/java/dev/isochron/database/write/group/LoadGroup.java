package dev.isochron.database.write.group;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.dialect.Partitioner;
import dev.isochron.database.dialect.StagingRules;
import dev.isochron.database.staging.GroupTables;
import dev.isochron.database.staging.LeaseKeeper;
import dev.isochron.database.staging.Ledger;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.staging.StagingCleanup;
import dev.isochron.database.staging.StagingLease;
import dev.isochron.database.staging.StagingTables;
import dev.isochron.database.staging.Sweeper;
import dev.isochron.database.write.commit.Partitions;
import dev.isochron.database.write.commit.RepeatedKeys;
import dev.isochron.database.write.plan.MemberPlanner;
import dev.isochron.database.write.plan.RejectTable;
import dev.isochron.database.write.plan.Sequences;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.proof.LoadProof;
import dev.isochron.database.write.publish.Publisher;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/**
 * One run of a {@link GroupPlan}: all of its tables arrive, or none. New tables are filled under
 * working names, existing ones are staged, and one transaction decides for them all. Any thread may
 * call any method.
 */
public final class LoadGroup implements AutoCloseable {
  private final DatabasePool pool;
  private final GroupPlan plan;
  private final Rider rider;
  private final LoadProof proof = new LoadProof();
  private final BusyConnections connections;
  private final List<Slot> slots;

  /** Held while the lease is made, the group is committed, or its tables are dropped. */
  private final Object lifecycle = new Object();

  @Nullable private volatile Publisher publisher;
  @Nullable private LeaseKeeper keeper;
  private boolean hasTables;
  private boolean isRenamed;
  private volatile boolean isUndone;

  /** How far one member has come. It is its own lock. */
  private static final class Slot {
    @Nullable WritePlan load;
    Optional<RepeatedKeys> repeatedKeys = Optional.empty();
    boolean isComplete;
  }

  /** A caller's own change, which is committed with the tables or not at all. */
  @FunctionalInterface
  public interface Rider {
    void write(Database publishing) throws SQLException;
  }

  public LoadGroup(DatabasePool to, GroupPlan plan) {
    this(to, plan, publishing -> {});
  }

  public LoadGroup(DatabasePool to, GroupPlan plan, Rider rider) {
    this.rider = rider;
    pool = to;
    this.plan = plan;
    connections = new BusyConnections(to);
    slots = plan.members.stream().map(member -> new Slot()).collect(Collectors.toList());
  }

  /** Sweeps away what killed runs have left, and takes the group's lease. */
  public void begin() {
    if (slots.isEmpty()) {
      return;
    }
    for (int i = 0; i < plan.areas.size(); i++) {
      new Sweeper(pool).sweepBeforeCreating(plan.areas.get(i), plan.newNames.get(i).values());
    }
    synchronized (lifecycle) {
      connections.requireRunning();
      Database holder = pool.open();
      try {
        keeper = connections.runOn(holder, this::createLease);
      } catch (SQLException e) {
        throw holder.failure(
            "Could not prepare the target for a load of all tables or none",
            e,
            "Let the user create, rename and drop tables there, or set {loadMode=direct} if a failed run may leave some of its rows.");
      } finally {
        if (keeper == null) {
          holder.close();
        }
      }
    }
  }

  private LeaseKeeper createLease(Database holder) throws SQLException {
    NewTables newTables = new NewTables(holder, plan);
    newTables.requireAbsent();
    hasTables = true;
    newTables.createPrerequisites();
    for (int i = 0; i < plan.areas.size(); i++) {
      new GroupTables(holder, plan.areas.get(i)).create(plan.newNames.get(i));
    }
    new StagingTables(holder, plan.areas.get(0)).createLedger();
    publisher = Publisher.ofGroup(pool);
    return LeaseKeeper.start(pool, holder, plan.areas);
  }

  /** Makes a table's working or staging table, and gives the plan for its tasks. */
  public WritePlan open(int table) {
    Member member = plan.members.get(table);
    Slot slot = slots.get(table);
    synchronized (slot) {
      if (slot.load == null) {
        begun();
        WritePlan load =
            reworded(
                () ->
                    connections.run(
                        "Could not create "
                            + (member.isNew() ? "table '" : "a staging table for '")
                            + member.name
                            + "'",
                        database -> createTables(database, member)));
        slot.repeatedKeys = RepeatedKeys.watch(pool, load);
        slot.load = load;
      }
      return slot.load;
    }
  }

  private WritePlan createTables(Database database, Member member) throws SQLException {
    MemberPlanner planner = new MemberPlanner(database, member.spec);
    member.area.prepare(database);
    WritePlan load;
    if (member.isNew()) {
      new NewTables(database, plan).create(member.newTable());
      load = planner.working(member.area, member.name, member.newTable().key());
    } else {
      load = planner.staged(member.checked(), member.area);
    }
    load = planner.withRejects(load);
    RejectTable rejects = load.rejects();
    new StagingTables(database, member.area)
        .createCopies(
            member.isNew() ? null : load.table(), rejects == null ? null : rejects.plan().table());
    return proof.apply(database, load);
  }

  /** After a table's last task: builds a new table's keys and indexes. */
  public void complete(int table) {
    Member member = plan.members.get(table);
    Slot slot = slots.get(table);
    synchronized (slot) {
      WritePlan load = Objects.requireNonNull(slot.load, "The table was never opened");
      if (!slot.isComplete && (member.isNew() || !member.keptBy.isEmpty())) {
        slot.isComplete =
            reworded(
                () ->
                    connections.run(
                        "Could not build the keys and indexes of table '" + member.name + "'",
                        database -> index(database, table, load)));
      }
    }
  }

  private boolean index(Database database, int table, WritePlan load) throws SQLException {
    Member member = plan.members.get(table);
    if (member.isNew()) {
      Partitions.add(pool, load, Partitioner::afterWriting);
      new NewTables(database, plan).complete(table);
    } else {
      Optional<String> index =
          StagingArea.rulesOf(database)
              .index(database.identifiers(), member.area.rows(), member.keptBy);
      if (index.isPresent()) {
        database.execute(index.get());
        database.session().commit();
      }
    }
    return true;
  }

  /** After the last task of the last table. Once it returns, the target has every table. */
  public void commit() {
    if (slots.isEmpty()) {
      return;
    }
    List<WritePlan> loads = new ArrayList<>();
    for (int table = 0; table < slots.size(); table++) {
      complete(table);
      loads.add(open(table));
    }
    synchronized (lifecycle) {
      GroupPublication publication = reworded(() -> publish(loads));
      // The outcome is decided, so an interrupt must not keep the rest from getting connections.
      boolean wasInterrupted = Thread.interrupted();
      try {
        finish(publication, loads);
      } finally {
        if (wasInterrupted) {
          Thread.currentThread().interrupt();
        }
      }
    }
  }

  /** One table's failure does not leave the sequences of the others behind. */
  private void finish(GroupPublication publication, List<WritePlan> loads) {
    List<Fault> faults = new ArrayList<>();
    Renaming renaming = new Renaming(pool, plan);
    try {
      if (renamesAfterwards()) {
        renaming.run(publication.changesRows());
      }
      isRenamed = true;
    } catch (FaultException e) {
      isUndone = renaming.isUndone();
      faults.addAll(e.reworded(plan::withFinalNames).faults());
    }
    publication.report();
    for (int table = 0; table < slots.size(); table++) {
      try {
        Sequences.advance(pool, loads.get(table));
        slots.get(table).repeatedKeys.ifPresent(RepeatedKeys::requireNoMore);
      } catch (FaultException e) {
        faults.addAll(e.faults());
      }
    }
    FaultException.throwIfAny(faults);
  }

  private boolean renamesAfterwards() {
    return plan.members.stream().anyMatch(Member::isNew)
        && !pool.dialect().staging().filter(StagingRules::hasTransactionalDdl).isPresent();
  }

  private GroupPublication publish(List<WritePlan> loads) {
    boolean renamesAfterwards = renamesAfterwards();
    if (renamesAfterwards) {
      connections.run(
          "Could not add the foreign keys",
          database -> {
            new NewTables(database, plan).addEarlyForeignKeys();
            database.session().commit();
            return true;
          });
    }
    for (WritePlan load : loads) {
      StagingArea staged = load.staging();
      if (staged != null) {
        Partitions.add(pool, load, partitioner -> partitioner.beforePublishing(staged.rows()));
      }
    }
    Optional.ofNullable(keeper).ifPresent(LeaseKeeper::stopRenewing);
    return begun()
        .publish(
            publishing ->
                connections.runOn(
                    publishing, database -> prepare(database, loads, !renamesAfterwards)),
            plan.areas.get(0));
  }

  /** All of the publishing transaction but its commit. */
  private GroupPublication prepare(Database database, List<WritePlan> loads, boolean withDdl)
      throws SQLException {
    plan.areas.get(0).prepare(database);
    for (StagingArea area : plan.areas) {
      if (!new StagingLease(database, area).markPublished()) {
        throw new FaultException(
            "The staging tables " + area + " were emptied or given up. No table was changed.",
            "The server may have restarted, or another run took this one for dead. Run it again.");
      }
    }
    if (!database.dialect().rows().enforcesKeys()
        && new Ledger(database, plan.areas.get(0)).hasRepeatedClaim()) {
      throw new FaultException(
          "Two attempts of one task have both loaded their rows. No table was changed.",
          "Run it again, with no speculative tasks.");
    }
    rider.write(database);
    NewTables newTables = new NewTables(database, plan);
    if (withDdl) {
      newTables.addEarlyForeignKeys();
    }
    GroupPublication publication = new GroupPublication(database, plan, loads);
    publication.run();
    if (withDdl) {
      newTables.addLateForeignKeys();
      newTables.requireAbsent();
      GroupTables.rename(database, plan.allNewNames());
      newTables.runAfterRename();
    } else {
      // On MySQL, the transaction sees the catalog as it was at its first read.
      connections.run(
          "Could not look for the new tables",
          other -> {
            new NewTables(other, plan).requireAbsent();
            return true;
          });
    }
    return publication;
  }

  /** For a commit that failed. */
  public boolean mayHaveChangedTables() {
    Publisher begun = publisher;
    return begun != null && begun.mayHavePublished() && !isUndone;
  }

  /**
   * Stops what is under way, unless the commit has begun, and drops the group's own tables. End its
   * tasks first, since each holds its table.
   */
  @Override
  public void close() {
    connections.stop();
    Optional.ofNullable(publisher).ifPresent(Publisher::cancel);
    synchronized (lifecycle) {
      if (keeper != null) {
        keeper.close();
        keeper = null;
      }
      hasTables = hasTables && !StagingCleanup.attempt(pool, plan.areas.get(0), this::drop);
    }
  }

  private void drop(Database database) throws SQLException {
    for (StagingArea area : plan.areas) {
      GroupTables tables = new GroupTables(database, area);
      if (mayHaveChangedTables() && !isRenamed) {
        tables.finish();
      }
      tables.drop();
    }
    if (!mayHaveChangedTables()) {
      new NewTables(database, plan).undoPrerequisites();
    }
  }

  private Publisher begun() {
    connections.requireRunning();
    return Objects.requireNonNull(publisher, "The group has not begun");
  }

  private <T> T reworded(Supplier<T> work) {
    try {
      return work.get();
    } catch (FaultException e) {
      throw e.reworded(plan::withFinalNames);
    }
  }
}
