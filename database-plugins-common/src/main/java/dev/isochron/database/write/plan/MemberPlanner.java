package dev.isochron.database.write.plan;

import dev.isochron.database.catalog.Partitioning;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.values.PartitionExpression;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Plans one load of a group. The group stages and publishes it, so nothing is tried here. */
public final class MemberPlanner {
  /** What a group's rejects have in place of a stage's name. */
  private static final String STAGE_NAME = "copy";

  private final Database database;
  private final LoadSpec spec;

  public MemberPlanner(Database database, LoadSpec spec) {
    this.database = database;
    this.spec = spec;
  }

  /** Why the database can stage no load. It completes "The load cannot be atomic: ...". */
  public static Optional<String> obstacleIn(Database database) {
    return LoadPlanner.obstacleIn(database);
  }

  /** For an existing table. It changes nothing, and the plan cannot be run yet. */
  public WritePlan check() {
    Table table = database.table(spec.dbSchemaName, spec.tableName);
    return planner(table).plan(new TargetTable(database, spec).newFields(table));
  }

  /** A name in the schema where the checked load is staged. */
  public TableName stagingPlace(WritePlan checked) {
    return planner(checked.table).stagingPlace();
  }

  /** Evolves the table if asked to. */
  public WritePlan staged(WritePlan checked, StagingArea area) {
    WritePlan current =
        spec.evolves
            ? planner(new TargetTable(database, spec).createOrEvolve())
                .plan(Collections.emptyList())
            : checked;
    return current.with(plan -> plan.staging = area);
  }

  /** An insert into a working table that exists. Errors name its rows by this key. */
  public WritePlan working(StagingArea area, TableName finalName, List<String> key)
      throws SQLException {
    Table table =
        database
            .dialect()
            .tables()
            .find(database.connection(), area.working())
            .orElseThrow(
                () -> new SQLException("The catalog does not list a table that was just created"));
    LoadSpec insert =
        LoadSpec.into(null, finalName.table()).mode(LoadSpec.Mode.DIRECT).leavingSequences();
    insert.options = spec.options;
    insert.input = spec.input;
    List<PartitionExpression> partitioning =
        spec.partitioning.isEmpty()
            ? spec.partitioning
            : new Partitioning(database).of(table, spec.partitioning);
    return new LoadPlanner(database, insert, table)
        .check(Collections.emptyList())
        .with(
            plan -> {
              plan.workingArea = area;
              plan.finalName = finalName;
              plan.key = key;
              plan.partitioning = partitioning;
            });
  }

  /** Adds the reject table, if the load has one, and creates it if it is missing. */
  public WritePlan withRejects(WritePlan planned) {
    if (spec.rejectTable == null) {
      return planned;
    }
    Table rejects = new RejectTableFinder(database, planned.table).findOrCreate(spec.rejectTable);
    planner(planned.table).requireStageable(rejects);
    return planned.with(
        plan -> plan.rejects = new RejectTable(rejects, null, STAGE_NAME, spec.maxRejects));
  }

  private LoadPlanner planner(Table table) {
    return new LoadPlanner(database, spec, table).inGroup();
  }
}
