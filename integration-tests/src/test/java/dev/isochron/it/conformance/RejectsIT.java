package dev.isochron.it.conformance;

import static dev.isochron.it.engine.Fields.DATE;
import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.STRING;
import static dev.isochron.it.engine.Fields.row;
import static dev.isochron.it.engine.Fields.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.write.Load;
import dev.isochron.database.write.TaskLoad;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.publish.RowCounts;
import dev.isochron.it.engine.Engine;
import dev.isochron.it.servers.Feature;
import dev.isochron.it.servers.Product;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RejectsIT extends LoadScenarios {
  private static final Schema INPUT = schema("id", INT, "v", STRING, "d", DATE);
  private static final List<StructuredRecord> TWO_OF_FOUR =
      List.of(
          row(INPUT, 1, "ok", 0),
          row(INPUT, 2, "it's \"long\"", 1),
          row(INPUT, 3, "a\ud83d", null),
          row(INPUT, 4, null, 0));

  private String table;
  private String rejects;

  private LoadSpec load(LoadSpec.Mode mode, String constraint) {
    table = server.table("id INT PRIMARY KEY, v VARCHAR(3), d DATE" + constraint);
    // Google's mock server takes no DDL.
    rejects =
        product == Product.SPANNER && !server.isReal()
            ? server.table(
                "load_id STRING(64), task_number INT, reject_number INT, format_version INT, run_id STRING(64), rejected_at TIMESTAMP(6),"
                    + " stage_name STRING(MAX), column_name STRING(MAX), reason STRING(MAX), record_json STRING(MAX)")
            : server.nameToDrop();
    return LoadSpec.into(null, table).mode(mode).rejectTable(rejects);
  }

  private List<String> ids() {
    return server.rows("SELECT id FROM " + table + " ORDER BY id");
  }

  @Test
  void valuesThatDoNotFitAreSetAsideOnceHoweverOftenTheirTaskRuns() {
    for (LoadSpec.Mode mode : modes()) {
      WritePlan plan = engine.prepare(load(mode, "").with(options -> options.batchSize(1)));
      try (Load load = engine.begin(plan)) {
        try (TaskLoad failed = engine.load(plan, 0, 0)) {
          TWO_OF_FOUR.subList(1, 3).forEach(record -> failed.write(Engine.rowOf(record)));
          failed.flush();
        }
        RowCounts counts = engine.task(plan, 0, 1, TWO_OF_FOUR);
        assertThat(List.of(counts.written(), counts.rejected())).containsExactly(2L, 2L);
        if (product.flavor().has(Feature.TRANSACTIONS)) {
          assertThat(engine.task(plan, 0, 2, TWO_OF_FOUR).rejected())
              .as("after its commit")
              .isZero();
        }
        load.commit();
      }
      assertThat(ids()).as("%s", mode).containsExactly("1", "4");
      assertThat(
              server.rows(
                  "SELECT format_version, run_id, stage_name, LOWER(column_name), record_json FROM "
                      + rejects
                      + " WHERE rejected_at IS NOT NULL ORDER BY reject_number"))
          .as("%s", mode)
          .containsExactly(
              "1|run-1|pipeline/sink|v|{\"id\":2,\"v\":\"it's \\\"long\\\"\",\"d\":\"1970-01-02\"}",
              "1|run-1|pipeline/sink|v|{\"id\":3,\"v\":\"a\\ud83d\",\"d\":null}");
      assertThat(server.rows("SELECT reason FROM " + rejects + " WHERE reject_number = 1").get(0))
          .contains("='2'", "longer than 3");
    }
  }

  @Test
  void theLimitCountsTheRejectsOfAllTasksAndOfThisRunOnly() {
    List<StructuredRecord> first = TWO_OF_FOUR.subList(1, 2);
    List<StructuredRecord> second = TWO_OF_FOUR.subList(2, 3);
    for (LoadSpec.Mode mode : modes()) {
      LoadSpec spec = load(mode, "").maxRejects(1);
      engine.run(spec, first);
      engine.run(spec, second);
      assertThatThrownBy(() -> engine.run(spec, first, second))
          .hasMessageContainingAll("More than 1 rows", "maxRejects");
      assertThat(server.count(rejects)).isEqualTo(mode == LoadSpec.Mode.ATOMIC ? 2 : 4);
    }
  }

  @Test
  void aTaskStopsAsSoonAsItAloneIsOverTheLimit() {
    WritePlan plan = engine.prepare(load(LoadSpec.Mode.DIRECT, "").maxRejects(1));
    assertThatThrownBy(() -> engine.task(plan, 0, 0, TWO_OF_FOUR))
        .hasMessageContainingAll("More than 1 rows", "='3'");
    assertThat(ids()).isEmpty();
  }

  @Test
  void rowsThatTheDatabaseRefusesAreSetAsideWhenDirectAndFailAnAtomicRun() {
    needs(Feature.SAVEPOINTS);
    List<StructuredRecord> rows =
        Stream.of(1, 2, 13, 3, 2, 4, 5).map(id -> row(INPUT, id, "ok", 0)).toList();
    engine.run(
        load(LoadSpec.Mode.DIRECT, ", CHECK (id <> 13)").with(options -> options.batchSize(4)),
        rows);
    assertThat(ids()).containsExactly("1", "2", "3", "4", "5");
    assertThat(
            server.rows(
                "SELECT record_json FROM "
                    + rejects
                    + " WHERE reason LIKE '%the database refused%' ORDER BY reject_number"))
        .containsExactly(
            "{\"id\":13,\"v\":\"ok\",\"d\":\"1970-01-01\"}",
            "{\"id\":2,\"v\":\"ok\",\"d\":\"1970-01-01\"}");

    LoadSpec atomic = load(LoadSpec.Mode.ATOMIC, ", CHECK (id <> 13)");
    assertThatThrownBy(() -> engine.run(atomic, rows.subList(0, 4))).hasMessageContaining("='13'");
    assertThat(ids()).isEmpty();
  }

  @Test
  void anotherKindOfTableIsRefusedBeforehand() {
    LoadSpec spec = load(LoadSpec.Mode.DIRECT, "");
    assertThat(faultOf(() -> engine.check(spec.rejectTable(table)))).containsExactly("rejectTable");
  }
}
