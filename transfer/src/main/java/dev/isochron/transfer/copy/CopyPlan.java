package dev.isochron.transfer.copy;

import static java.util.stream.Collectors.toList;

import dev.isochron.database.definition.DefinitionPlan;
import dev.isochron.database.definition.LeftBehind;
import dev.isochron.database.definition.NewTable;
import dev.isochron.database.write.group.GroupPlan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** A checked copy of some tables. Making it has changed nothing. */
public final class CopyPlan {
  final JobOptions job;
  final List<PlannedTable> tables;

  /** The sets of tables that are published together, in order. */
  final List<List<PlannedTable>> batches;

  /**
   * For each table, the others of the copy that its foreign keys refer to. Empty for a copy that is
   * one batch.
   */
  final Map<PlannedTable, List<PlannedTable>> parents;

  private final DefinitionPlan definitions;
  @Nullable private final GroupPlan group;

  CopyPlan(
      JobOptions job,
      List<PlannedTable> tables,
      List<List<PlannedTable>> batches,
      Map<PlannedTable, List<PlannedTable>> parents,
      DefinitionPlan definitions,
      @Nullable GroupPlan group) {
    this.job = job;
    this.tables = tables;
    this.batches = batches;
    this.parents = parents;
    this.definitions = definitions;
    this.group = group;
  }

  /** In the order asked for. */
  public List<TableCopy> tables() {
    return tables.stream().map(table -> table.copy).collect(toList());
  }

  /** The same, with their reads and their targets' exact names. */
  public List<PlannedTable> plannedTables() {
    return tables;
  }

  /**
   * The load of all the tables, which it numbers in their order. Empty if they are loaded directly,
   * or table by table.
   */
  public Optional<GroupPlan> group() {
    return Optional.ofNullable(group);
  }

  /** The DDL of the new tables. Only a dry run's plan is sure to call them by their final names. */
  public List<String> statements() {
    return Stream.<Function<NewTable, List<String>>>of(
            NewTable::prerequisites,
            NewTable::creation,
            NewTable::completion,
            NewTable::foreignKeys,
            NewTable::afterRename)
        .flatMap(
            step -> definitions.newTables().stream().flatMap(table -> step.apply(table).stream()))
        .distinct()
        .collect(toList());
  }

  public List<LeftBehind> leftBehind() {
    return definitions.leftBehind();
  }
}
