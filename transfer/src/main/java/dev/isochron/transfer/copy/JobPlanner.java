package dev.isochron.transfer.copy;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptyMap;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.definition.DefinitionPlan;
import dev.isochron.database.definition.ForeignKey;
import dev.isochron.database.definition.ForeignKeys;
import dev.isochron.database.definition.NewTable;
import dev.isochron.database.definition.TableDefinitions;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.database.write.group.GroupPlan;
import dev.isochron.database.write.group.GroupPlanner;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.transfer.compare.OnHiddenData;
import dev.isochron.transfer.compare.OpenTable;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/**
 * Checks every table of a copy before any is changed, and reports the faults of all of them at
 * once.
 */
final class JobPlanner {
  private final Database from;
  private final Database to;
  private final JobOptions job;
  private final List<Fault> faults = new ArrayList<>();

  JobPlanner(Database from, Database to, JobOptions job) {
    this.from = from;
    this.to = to;
    this.job = job;
  }

  CopyPlan plan(List<TableRequest> requests) {
    // The lock comes first: the copy that has it may create the targets.
    if (job.watermarks != null
        && !job.dryRun
        && requests.stream().anyMatch(request -> request.options.incrementalColumn != null)) {
      job.watermarks.lock(job.servers);
    }
    List<PlannedTable> tables = resolve(requests);
    boolean isOneGroup = !job.tableByTable && tables.stream().noneMatch(PlannedTable::isDirect);
    GroupPlanner group = new GroupPlanner(to);
    DefinitionPlan definitions =
        define(tables, isOneGroup ? group::workingName : UnaryOperator.identity());
    Map<TableName, NewTable> created = byName(definitions);
    forEach(
        tables,
        table -> {
          NewTable definition = created.get(table.target);
          table.planRead(
              from, job, definition == null ? emptyList() : definition.generatedColumns());
          table.resume(
              job,
              table.copy.options.incrementalColumn != null && isEmpty(to, table.existing),
              from.dialect().types());
          if (isOneGroup) {
            add(table, definition, group);
          } else if (definition == null && table.isDirect()) {
            table.loadSpec().check(to);
          } else if (definition == null) {
            add(table, null, group);
          }
        });
    GroupPlan checked = group.plan();
    if (isOneGroup) {
      return new CopyPlan(
          job,
          tables,
          singletonList(tables),
          emptyMap(),
          job.dryRun ? define(tables, UnaryOperator.identity()) : definitions,
          checked);
    }
    Map<PlannedTable, List<PlannedTable>> parents = parentsOf(to, tables, created);
    return new CopyPlan(
        job, tables, inDependencyOrder(tables, parents), parents, definitions, null);
  }

  List<PlannedTable> resolve(List<TableRequest> requests) {
    TargetNames names = new TargetNames(from, to, requests);
    TableCatalog catalog = new TableCatalog(to);
    boolean isSameKind = from.isSameMakeAs(to);
    String fromCatalog = from.catalog();
    String toCatalog = to.catalog();
    Map<TableName, PlannedTable> byTarget = new LinkedHashMap<>();
    for (TableRequest request : requests) {
      Table source = request.source;
      attempt(
          source,
          () -> {
            String typed = names.typedFor(request);
            Table existing =
                names.find(typed).map(table -> source.isOnly() ? table.only() : table).orElse(null);
            TableName asCreated = catalog.create(null, typed).name();
            String identity =
                String.join(
                    "/", fromCatalog, source.name().toString(), toCatalog, asCreated.toString());
            TableName target = existing == null ? names.qualified(asCreated) : existing.name();
            TableCopy copy =
                new TableCopy(
                    source,
                    existing == null ? TableChoice.typed(target) : TableChoice.typed(existing),
                    request.options,
                    emptyList(),
                    identity);
            copy.isNew = existing == null;
            if (copy.isNew) {
              copy.adoptNames(to.identifiers());
            }
            CopyPlanner.checkTarget(from, to, copy, existing);
            PlannedTable planned = new PlannedTable(copy, target, existing, isSameKind);
            planned.qualifiedTarget = names.qualified(target).toString();
            PlannedTable other = byTarget.putIfAbsent(target, planned);
            if (other != null) {
              throw new FaultException(
                  "It would go to '"
                      + target
                      + "', and so would table '"
                      + other.copy.source.name()
                      + "'.",
                  "Give one of them a target of its own, in a job file or in a copy by itself.");
            }
          });
    }
    throwIfAny();
    return new ArrayList<>(byTarget.values());
  }

  private DefinitionPlan define(List<PlannedTable> tables, UnaryOperator<TableName> workingName) {
    return TableDefinitions.plan(
        from,
        to,
        tables.stream()
            .map(table -> table.mapping(table.isNew() ? workingName.apply(table.target) : null))
            .collect(toList()),
        job.dataOnly);
  }

  static Map<TableName, NewTable> byName(DefinitionPlan definitions) {
    return definitions.newTables().stream()
        .collect(Collectors.toMap(NewTable::name, table -> table));
  }

  static void add(PlannedTable table, @Nullable NewTable definition, GroupPlanner group) {
    if (definition == null) {
      group.addExisting(table.loadSpec());
    } else {
      group.addNew(definition, table.loadSpec());
    }
  }

  /** A table that may hide rows from the account does not count as empty. */
  static boolean isEmpty(Database to, @Nullable Table target) {
    if (target == null) {
      return true;
    }
    if (new OpenTable(to, target).hiddenData(emptyList(), OnHiddenData.READ).isPresent()) {
      return false;
    }
    try (PreparedStatement query = to.prepare("SELECT 1 FROM " + to.rowsOf(target), 1);
        ResultSet rows = query.executeQuery()) {
      return !rows.next();
    } catch (SQLException e) {
      throw to.failure(
          "Could not look into table '" + target.name() + "'", e, "Let the user read it.");
    }
  }

  static Map<PlannedTable, List<PlannedTable>> parentsOf(
      Database to, List<PlannedTable> tables, Map<TableName, NewTable> created) {
    Map<TableName, PlannedTable> byTarget =
        tables.stream().collect(Collectors.toMap(table -> table.target, table -> table));
    Map<PlannedTable, List<PlannedTable>> parents = new LinkedHashMap<>();
    for (PlannedTable table : tables) {
      NewTable definition = created.get(table.target);
      Stream<TableName> names =
          definition != null
              ? definition.references().stream()
              : foreignKeysOf(to, table.target).stream().map(ForeignKey::referencedTable);
      parents.put(table, names.map(byTarget::get).filter(Objects::nonNull).collect(toList()));
    }
    return parents;
  }

  private static List<ForeignKey> foreignKeysOf(Database to, TableName table) {
    try {
      return ForeignKeys.from(to, table);
    } catch (SQLException e) {
      throw to.failure(
          "Could not look up the foreign keys of table '" + table + "'",
          e,
          "Check that the user may read the catalog.");
    }
  }

  static List<List<PlannedTable>> inDependencyOrder(
      List<PlannedTable> tables, Map<PlannedTable, List<PlannedTable>> parents) {
    Map<TableName, PlannedTable> byTarget =
        tables.stream().collect(Collectors.toMap(table -> table.target, table -> table));
    Map<TableName, Collection<TableName>> references = new LinkedHashMap<>();
    parents.forEach(
        (table, others) ->
            references.put(
                table.target, others.stream().map(other -> other.target).collect(toList())));
    return GroupPlanner.inDependencyOrder(references).stream()
        .map(names -> names.stream().map(byTarget::get).collect(toList()))
        .collect(toList());
  }

  private void forEach(List<PlannedTable> tables, Consumer<PlannedTable> check) {
    tables.forEach(table -> attempt(table.copy.source, () -> check.accept(table)));
    throwIfAny();
  }

  private void attempt(Table source, Runnable check) {
    try {
      check.run();
    } catch (FaultException e) {
      e.faults()
          .forEach(fault -> faults.add(fault.after("Cannot copy table '" + source.name() + "'.")));
    }
    try {
      // This frees the table's locks, of which a server has only so many, and gets past a failed
      // statement.
      from.session().rollback();
      to.session().rollback();
    } catch (SQLException e) {
      throwIfAny();
      throw from.failure("A connection was lost while the copy was planned", e, "Run it again.");
    }
  }

  private void throwIfAny() {
    FaultException.throwIfAny(faults);
  }
}
