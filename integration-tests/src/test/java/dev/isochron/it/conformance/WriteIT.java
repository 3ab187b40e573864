package dev.isochron.it.conformance;

import static dev.isochron.it.engine.Fields.DATE;
import static dev.isochron.it.engine.Fields.DOUBLE;
import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.STRING;
import static dev.isochron.it.engine.Fields.TIME;
import static dev.isochron.it.engine.Fields.decimal;
import static dev.isochron.it.engine.Fields.row;
import static dev.isochron.it.engine.Fields.schema;
import static dev.isochron.it.engine.Fields.unscaled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.write.TaskLoad;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.fault.FaultException;
import dev.isochron.fields.SchemaTypes;
import dev.isochron.it.engine.Engine;
import dev.isochron.it.servers.Feature;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WriteIT extends LoadScenarios {
  private static final Schema PAIR = schema("id", INT, "v", INT);

  private static List<StructuredRecord> pairs(int count) {
    return IntStream.range(0, count)
        .mapToObj(id -> row(PAIR, id, id % 3 == 0 ? null : id))
        .toList();
  }

  @Test
  void rowsAppearOnlyAtTheCommit() {
    needs(Feature.TRANSACTIONS);
    String table = server.table("id INT PRIMARY KEY, v INT");

    try (TaskLoad load = engine.load(engine.into(table).batchSize(10))) {
      pairs(25).forEach(record -> load.write(Engine.rowOf(record)));
      load.flush();
      assertThat(server.count(table)).isZero();
      load.commit();
    }

    assertThat(server.rows("SELECT COUNT(*), COUNT(v), SUM(v) FROM " + table))
        .containsExactly("25|16|192");
  }

  @Test
  void closingWithoutACommitLeavesNothing() {
    needs(Feature.TRANSACTIONS);
    String table = server.table("id INT PRIMARY KEY, v INT");

    try (TaskLoad load = engine.load(engine.into(table).batchSize(10))) {
      pairs(25).forEach(record -> load.write(Engine.rowOf(record)));
    }

    // These would clash with, or wait for, any row that was left.
    engine.write(engine.into(table), pairs(25));
    assertThat(server.count(table)).isEqualTo(25);
  }

  @Test
  void aBatchMayExceedTheStatementsParameterLimit() {
    String table = server.table("id INT, v INT");

    engine.write(engine.into(table).batchSize(1_000_000), pairs(40_000));

    assertThat(server.count(table)).isEqualTo(40_000);
  }

  @Test
  void nullsAndValuesOfEveryKindShareABatch() {
    String table =
        server.table("id INT, n DECIMAL(30,9), f DOUBLE PRECISION, s VARCHAR(9), d DATE");
    Schema mixed = schema("id", INT, "n", decimal(30, 9), "f", DOUBLE, "s", STRING, "d", DATE);
    List<StructuredRecord> rows =
        List.of(
            row(mixed, 1),
            row(mixed, 2, unscaled("1000000001"), 0.5, "a", 1),
            row(mixed, 3),
            row(mixed, 4, unscaled("0"), 1.0, "b", 0));

    engine.write(engine.into(table), rows);

    assertThat(
            server.rows(
                "SELECT id FROM " + table + " WHERE n = 1.000000001 AND f = 0.5 AND s = 'a'"))
        .containsExactly("2");
    assertThat(server.rows("SELECT COUNT(*), COUNT(n), COUNT(f), COUNT(s), COUNT(d) FROM " + table))
        .containsExactly("4|2|2|2|2");
  }

  @Test
  void aRowThatTheDatabaseRefusesIsNamedAndNothingIsWritten() {
    needs(Feature.CHECK_CONSTRAINTS);
    String table = server.table("id INT PRIMARY KEY, v INT, CHECK (v <> 17)");

    try (TaskLoad load = engine.load(engine.into(table).batchSize(10))) {
      assertThatThrownBy(() -> pairs(25).forEach(record -> load.write(Engine.rowOf(record))))
          .hasMessageContainingAll("='17'", "the database refused");
      assertThatThrownBy(load::commit).hasMessageContaining("has ended");
    }

    assertThat(server.count(table)).isZero();
  }

  @Test
  void aNullableFieldFeedsANotNullColumnUntilItIsNull() {
    String table = server.table("id INT PRIMARY KEY, v INT DEFAULT (5) NOT NULL");

    engine.write(engine.into(table), List.of(row(PAIR, 1, 1)));

    assertThatThrownBy(() -> engine.write(engine.into(table), List.of(row(PAIR, 2, null))))
        .hasMessageContainingAll("='2'", "the value NULL", "NOT NULL");
    assertThat(server.rows("SELECT * FROM " + table)).containsExactly("1|1");
  }

  @Test
  void missingColumnsGetDefaultsAndAGeneratedOneTakesNoUncheckedField() {
    needs(Feature.GENERATED_COLUMNS);
    String table =
        server.table("id INT, d INT DEFAULT (7), v INT GENERATED ALWAYS AS (id * 2) STORED");

    assertThatThrownBy(() -> engine.write(engine.into(table), List.of(row(PAIR, 4, 999))))
        .hasMessageContainingAll("generated column", "atomic");
    engine.write(engine.into(table), List.of(row(schema("id", INT), 4)));

    assertThat(server.rows("SELECT * FROM " + table)).containsExactly("4|7|8");
  }

  @Test
  void identityColumnsKeepTheValuesGiven() {
    needs(Feature.IDENTITY_COLUMNS);
    String table = server.table("id INT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY, v INT");

    engine.write(engine.into(table), List.of(row(PAIR, 0, 1), row(PAIR, 40, 2)));

    assertThat(server.rows("SELECT * FROM " + table + " ORDER BY v"))
        .containsExactly("0|1", "40|2");
  }

  @Test
  void recordsOfSeveralSchemasShareOneTransaction() {
    String table = server.table("id INT, v INT");

    engine.write(engine.into(table), List.of(row(PAIR, 1, 2), row(schema("ID", STRING), "3")));

    assertThat(server.rows("SELECT * FROM " + table + " ORDER BY id"))
        .containsExactly("1|2", "3|null");
  }

  @Test
  void everyFieldThatCanNeverWorkIsReportedAtOnce() {
    WritePlan plan = engine.into(server.table("id INT, v DATE, w INT"));
    Schema input =
        schema("id", INT, "ID", INT, "v", TIME, "w", Schema.arrayOf(INT), "extra", STRING);

    FaultException error =
        catchThrowableOfType(
            FaultException.class,
            () -> plan.check(SchemaTypes.fieldsOf(input), Dialect.forUrl(server.url()).types()));

    assertThat(error.faults())
        .extracting(fault -> fault.field().orElseThrow())
        .containsExactly("ID", "v", "w", "extra");
  }
}
