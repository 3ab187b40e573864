package dev.isochron.database.write.group;

import dev.isochron.database.definition.NewTable;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.table.TableName;
import dev.isochron.database.transaction.FaultCollector;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.database.write.plan.MemberPlanner;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Gathers the loads that are to arrive together, and checks that they can. It changes nothing. */
public final class GroupPlanner {
  private final Database database;
  private final StagingArea names = StagingArea.forGroup();
  private final Map<TableName, Integer> numbers = new HashMap<>();
  private final List<LoadSpec> loads = new ArrayList<>();
  private final Map<Integer, NewTable> newTables = new HashMap<>();

  public GroupPlanner(Database to) {
    database = to;
  }

  /** Each table after those it refers to. The tables of a cycle form one list. */
  public static List<List<TableName>> inDependencyOrder(
      Map<TableName, Collection<TableName>> references) {
    return DependencyOrder.of(references);
  }

  /** Why this database can take no group at all. */
  public static Optional<Fault> obstacle(Database to) {
    return MemberPlanner.obstacleIn(to).map(GroupPlanner::notAtomic);
  }

  static Fault notAtomic(String why) {
    return Fault.of(
        "The tables cannot be loaded all or none: " + why + ".",
        "Set {loadMode=direct} if a failed run may leave some of its rows.",
        PropertyNames.LOAD_MODE);
  }

  /** The name under which a new table is filled. */
  public TableName workingName(TableName target) {
    return names.member(numberOf(target), target).working();
  }

  private int numberOf(TableName table) {
    return numbers.computeIfAbsent(table, first -> numbers.size() + 1);
  }

  /** Gives the table's place in the group. Whatever the load's operation, its rows are inserted. */
  public int addNew(NewTable table, LoadSpec load) {
    if (!table.workingName().equals(workingName(table.name()))) {
      throw new IllegalArgumentException(
          "Table " + table.name() + " was not planned under its working name");
    }
    newTables.put(loads.size(), table);
    loads.add(load);
    return loads.size() - 1;
  }

  /** Gives the table's place in the group. */
  public int addExisting(LoadSpec load) {
    loads.add(load);
    return loads.size() - 1;
  }

  /** Fails with the faults of all the tables. */
  public GroupPlan plan() {
    Optional<Fault> obstacle = obstacle(database);
    if (obstacle.isPresent()) {
      throw new FaultException(obstacle.get());
    }
    try {
      if (!newTables.isEmpty() && !StagingArea.rulesOf(database).canRename(database.connection())) {
        throw new FaultException(notAtomic("Isochron cannot rename a table on this database"));
      }
      QualifiedNames qualified = new QualifiedNames(database);
      GroupPlan plan = planMembers(qualified);
      new ReferencePlanner(database, plan, qualified).plan();
      return plan;
    } catch (SQLException e) {
      throw database.failure(
          "Could not look up the tables' foreign keys and triggers",
          e,
          "Check that the user may read the catalog.");
    }
  }

  private GroupPlan planMembers(QualifiedNames qualified) {
    FaultCollector faults = new FaultCollector(database);
    Map<List<String>, StagingArea> areas = new LinkedHashMap<>();
    Map<List<String>, Map<TableName, TableName>> newNames = new LinkedHashMap<>();
    List<Member> members = new ArrayList<>();
    for (int i = 0; i < loads.size(); i++) {
      LoadSpec load = loads.get(i);
      NewTable table = newTables.get(i);
      faults.check(
          () -> {
            MemberPlanner planner = new MemberPlanner(database, load);
            if (table != null) {
              StagingArea area = areaOf(table.name(), table.name(), areas, qualified);
              members.add(new Member(load, area, table));
              newNames
                  .computeIfAbsent(
                      qualified.of(table.name()).qualifier(), first -> new LinkedHashMap<>())
                  .put(table.workingName(), table.name());
            } else {
              WritePlan checked = planner.check();
              members.add(
                  new Member(
                      load,
                      areaOf(checked.tableName(), planner.stagingPlace(checked), areas, qualified),
                      checked));
            }
          });
    }
    faults.throwIfAny();
    return new GroupPlan(
        members,
        new ArrayList<>(areas.values()),
        areas.keySet().stream()
            .map(schema -> newNames.getOrDefault(schema, Collections.emptyMap()))
            .collect(Collectors.toList()));
  }

  /** Adds the group's area in the schema of the place, if it has none there. */
  private StagingArea areaOf(
      TableName table,
      TableName place,
      Map<List<String>, StagingArea> areas,
      QualifiedNames qualified) {
    areas.putIfAbsent(qualified.of(place).qualifier(), names.in(place));
    return areas.values().iterator().next().member(numberOf(table), place);
  }
}
