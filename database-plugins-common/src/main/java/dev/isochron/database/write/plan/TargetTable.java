package dev.isochron.database.write.plan;

import dev.isochron.database.catalog.TableAlteration;
import dev.isochron.database.catalog.TableBuilder;
import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableExistsException;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.values.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The table that a load goes to, which the load may have to create or evolve. */
final class TargetTable {
  private static final Logger LOG = LoggerFactory.getLogger(TargetTable.class);

  private final Database database;
  private final TableCatalog catalog;
  private final LoadSpec spec;

  TargetTable(Database database, LoadSpec spec) {
    this.catalog = new TableCatalog(database);
    this.database = database;
    this.spec = spec;
  }

  /** Empty if the load will create it. An update or a delete has no use for a new table. */
  Optional<Table> existing() {
    boolean mayCreate =
        spec.createsTable
            && (spec.operation == Operation.INSERT || spec.operation == Operation.UPSERT);
    return mayCreate
        ? catalog.find(spec.dbSchemaName, spec.tableName)
        : Optional.of(catalog.load(spec.dbSchemaName, spec.tableName));
  }

  /** Checks that it can be created, and gives a plan that only names it. */
  WritePlan dryRunCreation() {
    TableBuilder builder = builder();
    if (spec.input != null) {
      builder.sql();
    }
    List<String> fields = fields().stream().map(Field::name).collect(Collectors.toList());
    return planInto(builder.name()).with(plan -> plan.pendingFields = fields);
  }

  /** The fields for which a run would add columns to the existing table. */
  List<String> newFields(Table existing) {
    return evolves() ? evolution().newFields(existing) : Collections.emptyList();
  }

  /** Creates or evolves the table if asked to, and gives it as it then is. */
  Table createOrEvolve() {
    if (!existing().isPresent()) {
      try {
        return create();
      } catch (TableExistsException e) {
        LOG.info("Another run has just created table '{}'.", spec.tableName);
      }
    }
    if (spec.evolves && spec.input == null) {
      LOG.warn(
          "Table '{}' stays as it is, since the input's schema is not known before the run.",
          spec.tableName);
    }
    return evolves() ? evolution().commit() : catalog.load(spec.dbSchemaName, spec.tableName);
  }

  private Table create() {
    if (spec.input == null) {
      throw new FaultException(
          "Table '"
              + spec.tableName
              + "' cannot be created, since the input's schema is not known before the run.",
          "Give the stage before this one an output schema.",
          PropertyNames.CREATE_TABLE);
    }
    return builder().commit();
  }

  private TableBuilder builder() {
    LoadPlanner.requireMode(database, spec);
    if (spec.operation == Operation.UPSERT && spec.key.isEmpty()) {
      throw new FaultException(
          "Table '" + spec.tableName + "' is to be created, and has no key to upsert by.",
          "Set {relationTableKey} to the columns of its primary key.",
          PropertyNames.RELATION_TABLE_KEY);
    }
    return catalog
        .create(spec.dbSchemaName, spec.tableName)
        .columns(fields())
        .primaryKey(spec.key, PropertyNames.RELATION_TABLE_KEY)
        .partitionBy(spec.partitioning);
  }

  private boolean evolves() {
    return spec.evolves && spec.input != null && spec.operation != Operation.DELETE;
  }

  private TableAlteration evolution() {
    return catalog.alter(spec.dbSchemaName, spec.tableName).evolveFor(fields());
  }

  /** The input's fields that the load writes. */
  private List<Field> fields() {
    List<Field> input = spec.input;
    if (input == null) {
      return Collections.emptyList();
    }
    List<Fault> faults = new ArrayList<>();
    List<Field> fields =
        TargetColumn.chosenFields(planInto(TableName.of(spec.tableName)), input, faults);
    FaultException.throwIfAny(faults);
    return fields;
  }

  private WritePlan planInto(TableName name) {
    return spec.options.onto(
        new Table(name, Collections.emptyList(), Collections.emptyList(), true));
  }
}
