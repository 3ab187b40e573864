package dev.isochron.database.write.group;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.staging.GroupTables;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.staging.StagingLease;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Gives a group's new tables their names after its commit, where DDL cannot be part of a
 * transaction. It cannot come before: on MySQL a rename waits for every open transaction that has
 * used a table to which a foreign key leads, the group's own included.
 */
final class Renaming {
  private final DatabasePool pool;
  private final GroupPlan plan;
  private boolean isUndone;

  Renaming(DatabasePool pool, GroupPlan plan) {
    this.pool = pool;
    this.plan = plan;
  }

  /** A failure is undone if the commit has changed no rows. */
  void run(boolean hasChangedRows) {
    List<Fault> faults = new ArrayList<>();
    afterCommit(NewTables::addLateForeignKeys, faults);
    try (Database database = pool.open()) {
      GroupTables.rename(database, plan.allNewNames());
      database.session().commit();
    } catch (SQLException | FaultException e) {
      // The answer may have been lost, and the tables' names show how far it got.
      resume(hasChangedRows);
    }
    afterCommit(NewTables::runAfterRename, faults);
    FaultException.throwIfAny(faults);
  }

  boolean isUndone() {
    return isUndone;
  }

  private void resume(boolean hasChangedRows) {
    try (Database database = pool.open()) {
      try {
        GroupTables.rename(database, unrenamed(database));
        database.session().commit();
      } catch (SQLException e) {
        if (isDone(database)) {
          return;
        }
        isUndone = !hasChangedRows && undo(database);
        throw database.failure(
            "Could not give the new tables their names",
            e,
            isUndone ? "No table was changed." : unfinished());
      }
    } catch (FaultException e) {
      throw isUndone
          ? e
          : new FaultException(
              Fault.of(e.faults().get(0).problem(), unfinished()).in(e.faults().get(0).category()),
              e.getCause());
    }
  }

  private String unfinished() {
    return "The rows are committed, so do not load them again. The new tables wait as "
        + plan.areas
        + ", and the next load there renames them if their names are free.";
  }

  /** The first try may have gone on in the server meanwhile. */
  private boolean isDone(Database database) {
    try {
      database.session().rollback();
      return unrenamed(database).isEmpty();
    } catch (SQLException e) {
      return false;
    }
  }

  private Map<TableName, TableName> unrenamed(Database database) throws SQLException {
    Map<TableName, TableName> newNames = new LinkedHashMap<>();
    for (StagingArea area : plan.areas) {
      newNames.putAll(new GroupTables(database, area).unrenamed());
    }
    return newNames;
  }

  private boolean undo(Database database) {
    try {
      Set<String> waiting =
          unrenamed(database).keySet().stream().map(TableName::table).collect(Collectors.toSet());
      Map<TableName, TableName> oldNames = new LinkedHashMap<>();
      plan.allNewNames()
          .forEach(
              (working, name) -> {
                if (!waiting.contains(working.table())) {
                  oldNames.put(name, working);
                }
              });
      GroupTables.rename(database, oldNames);
      for (StagingArea area : plan.areas) {
        new StagingLease(database, area).retract();
      }
      database.session().commit();
      return true;
    } catch (SQLException e) {
      return false;
    }
  }

  /** One of the steps of {@link NewTables}. */
  @FunctionalInterface
  private interface Step {
    void run(NewTables tables) throws SQLException;
  }

  /** Its failure does not keep the tables from their names. */
  private void afterCommit(Step step, List<Fault> faults) {
    try (Database database = pool.open()) {
      try {
        step.run(new NewTables(database, plan));
        database.session().commit();
      } catch (SQLException e) {
        throw database.failure("Could not finish the new tables", e, "");
      }
    } catch (FaultException e) {
      faults.add(
          Fault.of(
              e.faults().get(0).problem(),
              "The rows were loaded. Add what the tables lack yourself, and do not load them again."));
    }
  }
}
