package dev.isochron.it.pipelines;

import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.TIME;
import static dev.isochron.it.engine.Fields.schema;
import static dev.isochron.it.pipelines.TestStage.action;
import static dev.isochron.it.pipelines.TestStage.sink;
import static dev.isochron.it.pipelines.TestStage.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Get Schema infers, through Studio's real back end, and what it leaves undone. */
@InCdap
class GetSchemaIT {
  private final Studio studio = new Studio();
  private final TestServer mysql = Product.MYSQL.server();
  private final TestServer postgres = Product.POSTGRESQL.server();

  @Test
  void timesAreInferredToTheMicrosecond() throws IOException {
    TestStage stage =
        source("in", mysql)
            .with("importQuery", "SELECT t FROM " + mysql.table("t TIME") + " WHERE $CONDITIONS");

    assertThat(studio.schemaOf(stage).getField("t").getSchema()).isEqualTo(Schema.nullableOf(TIME));
  }

  /** A sequence keeps count through a rollback. */
  @Test
  void noQueryIsRun() throws IOException {
    String calls = postgres.create("SEQUENCE", "");
    String next = "nextval('" + calls + "')";
    TestStage stage =
        source("in", postgres)
            .with("importQuery", "SELECT " + next + " AS v ORDER BY 1")
            .with("splitBy", "v")
            .with("numSplits", "4")
            .with("incrementalColumn", "v");

    assertThat(studio.schemaOf(stage).getField("v")).isNotNull();
    assertThat(studio.blamed(stage.with("boundingQuery", "SELECT 1, " + next), null)).isEmpty();
    assertThat(studio.blamed(action("step", postgres, "SELECT " + next), null)).isEmpty();
    assertThat(postgres.rows("SELECT is_called FROM " + calls)).containsExactly("f");
  }

  /** The subquery fails for returning two rows, but only when it runs. */
  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB"})
  void noQueryIsRunOnMysql(Product product) throws IOException {
    TestServer server = product.server();
    String table = server.table("v INT", "1", "2");
    String query = "SELECT v, (SELECT b.v + a.v FROM " + table + " b) AS w FROM " + table + " a";
    TestStage stage =
        source("in", server)
            .with("importQuery", query)
            .with("splitBy", "v")
            .with("numSplits", "2")
            .with("boundingQuery", "SELECT MIN(w), MAX(w) FROM (" + query + ") q");

    assertThatThrownBy(() -> server.rows(query))
        .rootCause()
        .hasMessageContaining("more than 1 row");
    assertThat(studio.schemaOf(stage).getFields())
        .extracting(Schema.Field::getName)
        .containsExactly("v", "w");
  }

  @Test
  void aMacroPutsOffOnlyTheChecksThatNeedIt() throws IOException {
    TestStage hidden = source("in", postgres).with("host", "${host}").with("tableName", "later");
    TestStage unnamed = sink("out", postgres, "${table}");
    TestStage tuned =
        source("in", postgres)
            .with("tableName", postgres.table("id int NOT NULL"))
            .with("numSplits", "${splits}")
            .with("splitBy", "${key}")
            .with("fetchSize", "${rows}");

    assertThat(studio.blamed(hidden, null)).isEmpty();
    assertThat(studio.blamed(hidden.with("onInvalidValue", "shrug"), null))
        .containsExactly("onInvalidValue");
    assertThat(studio.blamed(unnamed, schema("id", INT))).isEmpty();
    assertThat(studio.blamed(unnamed.with("password", "wrong"), null))
        .containsExactly("user", "password");
    assertThat(studio.schemaOf(tuned).getField("id").getSchema()).isEqualTo(INT);
    assertThat(studio.blamed(tuned.with("tableName", "nowhere"), null))
        .containsExactly("tableName");
  }

  /** The first schema is as it was saved, and the second as Studio's editor gives it back. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'name':'at','type':[{'type':'long','logicalType':'timestamp-millis'},'null']},"
            + "{'name':'t','type':{'type':'int','logicalType':'time-millis'}}",
        "{'name':'at','type':[null,'null']},{'name':'t'}"
      })
  void millisecondFieldsSurvive(String fields) throws IOException {
    String saved = "{'type':'record','name':'r','fields':[" + fields + "]}";
    TestStage stage =
        source("in", postgres)
            .with("tableName", postgres.table("at timestamptz(3), t time(3) NOT NULL"))
            .with("schema", saved.replace('\'', '"'));

    assertThat(studio.schemaOf(stage).getFields())
        .extracting(Schema.Field::getSchema)
        .containsExactly(
            Schema.nullableOf(Schema.of(Schema.LogicalType.TIMESTAMP_MILLIS)),
            Schema.of(Schema.LogicalType.TIME_MILLIS));
  }
}
