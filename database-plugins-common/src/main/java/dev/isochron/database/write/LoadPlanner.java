package dev.isochron.database.write;

import dev.isochron.database.catalog.Partitioning;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.Findings;
import dev.isochron.database.dialect.StagingRules;
import dev.isochron.database.fault.Fault;
import dev.isochron.database.fault.FaultException;
import dev.isochron.database.fault.PropertyNames;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.staging.StagingTables;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Names;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.values.PartitionExpression;
import io.cdap.cdap.api.data.schema.Schema;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns a {@link LoadSpec} into a {@link WritePlan}, or says which promise cannot be kept. */
final class LoadPlanner {
  private static final Logger LOG = LoggerFactory.getLogger(LoadPlanner.class);

  private final Database database;
  private final LoadSpec spec;
  private final Table table;
  private final RejectTableFinder rejectTables;

  LoadPlanner(Database database, LoadSpec spec, Table table) {
    this.database = database;
    this.spec = spec;
    this.table = table;
    this.rejectTables = new RejectTableFinder(database, table);
  }

  /** The awaited fields are those that have no column until a run evolves the table. */
  WritePlan check(List<String> awaited) {
    Findings findings = new Findings(database);
    Table rejects =
        findings
            .of(
                () ->
                    Optional.ofNullable(spec.rejectTable).flatMap(rejectTables::find).orElse(null))
            .orElse(null);
    Optional<String> obstacle = obstacle(rejects);
    if (obstacle.isPresent() && insistsOnAtomic()) {
      findings.add(notAtomic(obstacle.get() + ".", ""));
    } else if (spec.replaces) {
      findings.check(() -> checkCascades(findings));
    }
    Optional<List<String>> key = findings.of(this::key);
    WritePlan plan =
        spec.options
            .apply(WritePlan.into(table))
            .with(
                copy -> {
                  // With no key to go by, the fields can still be checked as those of an insert.
                  copy.operation = key.isPresent() ? spec.operation : Operation.INSERT;
                  copy.key = key.orElse(table.key());
                  copy.awaited = awaited;
                });
    Schema input = key.isPresent() || spec.operation != Operation.DELETE ? spec.input : null;
    List<Column> fed =
        findings
            .of(() -> input == null ? null : plan.check(input, database.dialect().types()))
            .orElse(Collections.emptyList());
    boolean isStaged = spec.mode != LoadSpec.Mode.DIRECT && !obstacle.isPresent();
    findings.check(() -> new BulkPath(database, plan, isStaged).check(fed));
    findings.throwIfAny();
    if (!table.isTransactional() || !database.session().isTransactional()) {
      LOG.warn("Table '{}' cannot roll back: a failed task will leave rows.", table.name());
    }
    return plan;
  }

  WritePlan prepare(@Nullable String runId, String stage) {
    WritePlan direct = check(Collections.emptyList());
    List<PartitionExpression> partitioning =
        spec.operation == Operation.DELETE
            ? Collections.emptyList()
            : new Partitioning(database).of(table, spec.partitioning);
    Table rejects = spec.rejectTable == null ? null : rejectTables.findOrCreate(spec.rejectTable);
    StagingArea area = spec.mode == LoadSpec.Mode.DIRECT ? null : stagingArea(rejects);
    if (area == null
        && rejects != null
        && !(table.isTransactional() && Trial.isPossibleOn(database))) {
      LOG.warn(
          "A row that table '{}' refuses cannot be taken back alone, so it will fail the run.",
          table.name());
    }
    return direct.with(
        plan -> {
          plan.staging = area;
          plan.partitioning = partitioning;
          plan.replaces = spec.replaces;
          plan.rejects =
              rejects == null ? null : new RejectTable(rejects, runId, stage, spec.maxRejects);
        });
  }

  private boolean insistsOnAtomic() {
    return spec.mode == LoadSpec.Mode.ATOMIC || spec.replaces;
  }

  /** Why no account could load this table atomically. */
  private Optional<String> obstacle(@Nullable Table rejects) {
    if (!database.dialect().staging().isPresent()) {
      return Optional.of("this database takes only direct loads");
    }
    if (!database.session().isTransactional()) {
      return Optional.of("the connection commits every statement");
    }
    return Stream.of(table, rejects)
        .filter(each -> each != null && !each.isTransactional())
        .findFirst()
        .map(each -> "table '" + each.name() + "' cannot roll back");
  }

  private Fault notAtomic(String why, String otherRemedy) {
    return spec.replaces
        ? Fault.of(
            "writeMode=replace needs an atomic load, and " + why,
            otherRemedy + "Set writeMode to append to do without.",
            PropertyNames.WRITE_MODE)
        : Fault.of(
            "The load cannot be atomic: " + why,
            otherRemedy + "Set loadMode to direct to do without.",
            PropertyNames.LOAD_MODE);
  }

  /** Null if the load has to be direct. */
  @Nullable
  private StagingArea stagingArea(@Nullable Table rejects) {
    Optional<String> obstacle = obstacle(rejects);
    if (obstacle.isPresent()) {
      return fallBack(obstacle.get() + ".", "");
    }
    TableName place = stagingPlace();
    try {
      new StagingTables(database, StagingArea.beside(place)).rehearse(table, rejects);
      return StagingArea.beside(place);
    } catch (SQLException e) {
      // Trouble that passes is no reason to give up atomicity.
      if (Trial.isPassing(database, e)) {
        throw database.failure("Could not try a staging table", e, "Run the pipeline again.");
      }
      return fallBack(
          "staging tables cannot be made: " + database.session().explain(e),
          "Let the user create and drop tables beside the target or in stagingSchema. ");
    }
  }

  @Nullable
  private StagingArea fallBack(String why, String remedy) {
    if (insistsOnAtomic()) {
      throw new FaultException(notAtomic(why, remedy));
    }
    LOG.warn(
        "Loading table '{}' directly, because {} If the run fails, the tasks that succeeded keep their rows. {}",
        table.name(),
        why,
        remedy);
    return null;
  }

  /** The name that the target would have in the staging schema. */
  private TableName stagingPlace() {
    if (spec.stagingSchema == null) {
      return table.name();
    }
    List<String> parts = new ArrayList<>(database.identifiers().asCreated(spec.stagingSchema));
    if (parts.size() == 1 && table.name().catalog() != null) {
      parts.add(0, table.name().catalog());
    }
    parts.add(table.name().table());
    return new TableName(parts);
  }

  private void checkCascades(Findings faults) {
    StagingRules rules = StagingArea.rulesOf(database);
    List<String> others;
    try {
      if (rules.tablesLike(database.connection(), table.name()).stream()
          .noneMatch(table.name().table()::equalsIgnoreCase)) {
        faults.add(
            Fault.of(
                "'"
                    + table.name()
                    + "' is not a plain table, so nothing tells what deleting its rows would reach.",
                "Replace the rows of the table behind it.",
                PropertyNames.WRITE_MODE));
      }
      others = rules.cascadesFrom(database.connection(), table.name());
    } catch (SQLException e) {
      throw database.failure(
          "Could not look up the table's foreign keys",
          e,
          "Check that the user may read the catalog.",
          PropertyNames.WRITE_MODE);
    }
    if (!others.isEmpty()) {
      faults.add(
          Fault.of(
              "Replacing the rows of table '"
                  + table.name()
                  + "' would delete or change rows of "
                  + new TreeSet<>(others)
                  + ", by a foreign key.",
              "Use operationName=upsert with writeMode=append, or take the ON DELETE action off the key.",
              PropertyNames.WRITE_MODE));
    }
  }

  private List<String> key() {
    if (!spec.operation.isKeyed()) {
      return table.key();
    }
    List<Fault> faults = new ArrayList<>();
    List<String> names = table.columnNames();
    Set<String> key = new LinkedHashSet<>();
    for (String typed : spec.key.isEmpty() ? table.key() : spec.key) {
      OptionalInt index = Names.find(typed, names);
      if (!index.isPresent()) {
        faults.add(
            keyFault("The key's '" + typed + "' matches no single column of " + names + "."));
        continue;
      }
      Column column = table.columns().get(index.getAsInt());
      if (database
          .dialect()
          .types()
          .map(column)
          .filter(mapping -> !mapping.comparesExactly())
          .isPresent()) {
        faults.add(
            keyFault(
                "Column '"
                    + column.name()
                    + "' of type "
                    + column.declaration()
                    + " cannot be compared exactly, so it cannot find a row."));
      }
      key.add(column.name());
    }
    if (spec.key.isEmpty() && key.isEmpty()) {
      faults.add(
          keyFault(
              "Table '" + table.name() + "' has no primary key to " + spec.operation + " by."));
    }
    FaultException.throwIfAny(faults);
    return new ArrayList<>(key);
  }

  private static Fault keyFault(String problem) {
    return Fault.of(
        problem,
        "Set relationTableKey to the columns that identify a row.",
        PropertyNames.RELATION_TABLE_KEY);
  }
}
