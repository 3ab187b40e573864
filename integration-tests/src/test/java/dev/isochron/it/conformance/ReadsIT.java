package dev.isochron.it.conformance;

import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.LONG;
import static dev.isochron.it.engine.Fields.STRING;
import static dev.isochron.it.engine.Fields.row;
import static dev.isochron.it.engine.Fields.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.read.RowReader;
import dev.isochron.database.read.Split;
import dev.isochron.database.stage.record.RecordSchema;
import dev.isochron.fault.FaultException;
import dev.isochron.it.servers.Flavor;
import io.cdap.cdap.api.data.schema.Schema;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReadsIT extends Scenarios {
  private List<Boolean> nullability(ReadSpec spec) {
    return engine.schemaOf(spec).getFields().stream()
        .map(field -> field.getSchema().isNullable())
        .toList();
  }

  @Test
  void aTableKeepsNotNullAndAQueryDoesNot() {
    String table = server.table("id INT NOT NULL, v INT");

    assertThat(nullability(ReadSpec.table(null, table))).containsExactly(false, true);
    assertThat(nullability(ReadSpec.query("SELECT * FROM " + table))).containsExactly(true, true);
  }

  @Test
  void aSavedSchemaPicksColumnsInAnyOrder() {
    String table = server.table("a INT PRIMARY KEY, b INT, c INT", "1, 2, 3");
    Schema saved = schema("c", LONG, "b", STRING);

    assertThat(engine.read(ReadSpec.table(null, table).fields(new RecordSchema(saved))))
        .containsExactly(row(saved, 3L, "2"));
  }

  @Test
  void aQueryMayStartWithACommonTableExpression() {
    String table = server.table("v INT", "7");
    ReadSpec spec = ReadSpec.query("WITH w AS (SELECT v FROM " + table + ") SELECT v FROM w;");

    assertThat(engine.read(spec.fields(new RecordSchema(schema("v", INT))), "v"))
        .containsExactly(7);
  }

  @Test
  void moreRowsThanOneFetchAllArrive() {
    String table = numbers();

    assertThat(
            engine.read(
                ReadSpec.table(null, table).fields(new RecordSchema(schema("v", INT))).fetchSize(7),
                "v"))
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 900).boxed().toList());
  }

  @Test
  void anErrorLateInTheResultFailsTheRead() {
    String table = numbers();
    ReadSpec spec =
        ReadSpec.query("SELECT v, CASE WHEN v = 899 THEN 1 / (v - 899) END AS q FROM " + table)
            .fields(new RecordSchema(schema("v", INT)))
            .fetchSize(7);
    assumeTrue(product.flavor() != Flavor.MYSQL, "divides by zero without an error");

    assertThatThrownBy(() -> engine.read(spec))
        .isInstanceOf(FaultException.class)
        .hasMessageContaining("Reading from the database failed");
  }

  private String numbers() {
    return server.table(
        "v INT", IntStream.range(0, 900).mapToObj(Integer::toString).toArray(String[]::new));
  }

  @Test
  void aColumnMayHaveItsTablesName() {
    String name = server.newName();
    server.tableNamed(name, name + " INT", "1", "9");

    assertThat(
            engine.read(
                ReadSpec.table(null, name)
                    .fields(new RecordSchema(schema(name, INT)))
                    .splitBy(name)
                    .numSplits(2)
                    .consistency(ReadSpec.Consistency.NEVER),
                name))
        .containsExactly(1, 9);
  }

  @Test
  void aReaderMayStopEarly() {
    String table = server.table("v INT", "1", "2", "3");
    ReadPlan plan = engine.plan(ReadSpec.table(null, table).fetchSize(1));
    Database database = engine.open();

    try (RowReader reader = RowReader.open(database, plan, Split.WHOLE)) {
      assertThat(reader.next()).isNotNull();
    }
    database.close();

    assertThatThrownBy(() -> database.connection().prepareStatement("SELECT 1").executeQuery())
        .isInstanceOf(SQLException.class);
  }
}
