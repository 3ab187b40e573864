package dev.isochron.it.engine;

import static dev.isochron.it.engine.Fields.DATE;
import static dev.isochron.it.engine.Fields.FLOAT;
import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.STRING;
import static dev.isochron.it.engine.Fields.TIME_MS;
import static dev.isochron.it.engine.Fields.row;
import static dev.isochron.it.engine.Fields.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.stage.record.RecordSchema;
import dev.isochron.fault.FaultException;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import dev.isochron.support.source.SourceRecord;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadIT {
  private static final ValueRules NULLING = ValueRules.DEFAULT.with(ValueRules.OnInvalidValue.NULL);
  private static final ValueRules DIVERTING =
      ValueRules.DEFAULT.with(ValueRules.OnInvalidValue.ERROR);

  private final TestServer postgres = Product.POSTGRESQL.server();
  private final Engine engine = new Engine(postgres);

  private String withInfinity() {
    return postgres.table(
        "id INT PRIMARY KEY, day DATE NOT NULL, at TIME NOT NULL",
        "1, '1970-01-02', '00:00:00.000001'",
        "2, 'infinity', '10:00'");
  }

  @Test
  void everyWrongFieldIsReportedAtOnce() {
    ReadSpec spec =
        ReadSpec.table(null, withInfinity())
            .fields(new RecordSchema(schema("gone", INT, "day", INT)));

    assertThat(catchThrowableOfType(FaultException.class, () -> engine.plan(spec)).faults())
        .extracting(fault -> fault.field().orElseThrow())
        .containsExactly("gone", "day");
  }

  @Test
  void onInvalidValueNullWidensOnlyFieldsThatCanHoldOne() {
    ReadSpec spec = ReadSpec.table(null, withInfinity()).rules(NULLING);

    assertThat(engine.schemaOf(spec).getFields())
        .extracting(field -> field.getSchema().isNullable())
        .containsExactly(false, true, true);
    assertThat(engine.read(spec, "day")).containsExactly(1, null);
    assertThat(engine.invalid()).containsExactly("day");
  }

  @Test
  void onInvalidValueNullStillFailsForAFieldThatIsNotNullable() {
    Schema strict = Schema.recordOf("r", Schema.Field.of("day", DATE));

    assertThatThrownBy(
            () ->
                engine.read(
                    ReadSpec.table(null, withInfinity())
                        .fields(new RecordSchema(strict))
                        .rules(NULLING)))
        .hasMessageContainingAll("row id='2'", "'infinity'", "Make the field nullable");
  }

  @Test
  void onInvalidValueErrorGivesTheRowAsText() {
    List<SourceRecord> rows =
        engine.readSplits(ReadSpec.table(null, withInfinity()).rules(DIVERTING)).get(0);

    assertThat(rows.get(0).error()).isNull();
    assertThat(rows.get(1).error()).contains("column 'day'", "'infinity'");
    assertThat(rows.get(1).record().getSchema().getFields())
        .extracting(Schema.Field::getName, Schema.Field::getSchema)
        .containsExactly(text("id"), text("day"), text("at"));
    assertThat(Stream.of("id", "day", "at").map(rows.get(1).record()::<String>get))
        .containsExactly("2", "infinity", "10:00:00");
  }

  private static Tuple text(String name) {
    return Tuple.tuple(name, Schema.nullableOf(STRING));
  }

  @Test
  void precisionLossIsNotAnInvalidValue() {
    ReadSpec spec =
        ReadSpec.table(null, withInfinity()).fields(new RecordSchema(schema("at", TIME_MS)));

    assertThatThrownBy(() -> engine.read(spec.rules(NULLING)))
        .hasMessageContaining("onPrecisionLoss");
    assertThatThrownBy(() -> engine.read(spec.rules(DIVERTING)))
        .hasMessageContaining("onPrecisionLoss");
  }

  @Test
  void postgresOperatorsMayBeQuestionMarks() {
    String sql = "SELECT '{\"a\":1}'::jsonb ? 'a' AND '{}'::jsonb ??| ARRAY[$$?$$, E'\\'?'] AS v";

    assertThat(engine.read(ReadSpec.query(sql), "v")).containsExactly(false);
  }

  @Test
  void postgresCommentsNest() {
    assertThat(engine.read(ReadSpec.query("/* a /* b; */ ; */ SELECT 4 / 2 * 3 AS v"), "v"))
        .containsExactly(6);
  }

  @Test
  void aMysqlExpressionOverBitsIsRightOrRefused() {
    TestServer mysql = Product.MYSQL.server();
    Engine reader = new Engine(mysql);
    String from = " AS v FROM " + mysql.table("one BIT(1), eight BIT(8)", "0, 5", "1, 200");

    assertThat(reader.read(ReadSpec.query("SELECT COALESCE(one, one)" + from), "v"))
        .containsExactly(false, true);
    assertThatThrownBy(() -> reader.plan(ReadSpec.query("SELECT COALESCE(eight, eight)" + from)))
        .hasMessageContainingAll("'v'", "Cast it");
    ReadSpec sorted = ReadSpec.query("SELECT DISTINCT one, eight" + from + " ORDER BY eight");
    assertThatThrownBy(() -> reader.read(sorted.fields(new RecordSchema(schema("v", STRING)))))
        .hasMessageContainingAll("'v'", "Cast it");
  }

  @Test
  void aColumnWithNoLabelAsksForAnAlias() {
    Engine engine = new Engine(Product.MYSQL.server());
    assertThatThrownBy(() -> engine.plan(ReadSpec.query("SELECT 1, ''")))
        .hasMessageContainingAll("Column 2", "alias");
  }

  @Test
  void aSavedFieldOfTheNullTypeTakesOnlyNull() {
    Schema saved = Schema.recordOf("r", Schema.Field.of("v", Schema.of(Schema.Type.NULL)));

    assertThat(engine.read(ReadSpec.query("SELECT NULL AS v").fields(new RecordSchema(saved)), "v"))
        .containsOnlyNulls()
        .hasSize(1);
    assertThatThrownBy(
            () -> engine.read(ReadSpec.query("SELECT 1 AS v").fields(new RecordSchema(saved))))
        .hasMessageContaining("null type");
  }

  @ParameterizedTest
  @ValueSource(strings = {"id / 7", "b", "j->'$.k'"})
  void aMysqlKeyThatWouldMissItsOwnBoundsIsRefused(String key) {
    TestServer mysql = Product.MYSQL.server();
    String table = mysql.table("id INT, b BIT(8), j JSON");
    ReadSpec spec =
        ReadSpec.table(null, table)
            .splitBy(key)
            .boundingQuery("SELECT MIN(%1$s), MAX(%1$s) FROM %2$s".formatted(key, table));

    assertThatThrownBy(() -> new Engine(mysql).plan(spec))
        .isInstanceOf(FaultException.class)
        .hasMessageMatching(".*(could be missed|Cast it).*");
  }

  @Test
  void theServersZoneDoesNotReachAQuery() {
    String postgresSql = "SELECT CAST(timestamptz '2023-07-14 10:00+00' AS timestamp) AS v";
    String mysqlSql = "SELECT FROM_UNIXTIME(1689328800) AS v";

    assertThat(engine.read(ReadSpec.query(postgresSql), "v")).containsExactly(1689328800000000L);
    assertThat(new Engine(Product.MYSQL.server()).read(ReadSpec.query(mysqlSql), "v"))
        .containsExactly(1689328800000000L);
  }

  @Test
  void driverSettingsThatChangeValuesAreOverruled() {
    TestServer mysql = Product.MYSQL.server();
    String table = mysql.table("f FLOAT, t TINYINT(1), d DATE", "16777215, 7, '0000-00-00'");
    String url =
        mysql.url()
            + (mysql.url().contains("?") ? "&" : "?")
            + "useServerPrepStmts=false&tinyInt1isBit=true&zeroDateTimeBehavior=CONVERT_TO_NULL";
    Engine reader =
        new Engine(
            ConnectionSpec.to(url)
                .property("user", mysql.user())
                .property("password", mysql.password())
                .through(Product.MYSQL.server().driverClass()));
    Schema saved = schema("f", FLOAT, "t", INT, "d", STRING);

    assertThat(reader.read(ReadSpec.table(null, table).fields(new RecordSchema(saved))))
        .containsExactly(row(saved, 16777215f, 7, "0000-00-00"));
  }

  @Test
  void aConnectionThatCannotCarryEveryCharacterIsRefused() {
    ConnectionSpec latin1 =
        Product.MYSQL
            .server()
            .connectionSpec()
            .property("connectionCollation", "latin1_swedish_ci")
            .through(Product.MYSQL.server().driverClass());

    assertThatThrownBy(() -> new Engine(latin1).open()).hasMessageContaining("not utf8mb4");
  }

  @Test
  void mariadbsDriverReadsAMysqlServer() {
    TestServer mysql = Product.MYSQL.server();
    Engine engine =
        new Engine(
            ConnectionSpec.to(mysql.url().replace("jdbc:mysql:", "jdbc:mariadb:"))
                .property("user", mysql.user())
                .property("password", mysql.password())
                .property("sslMode", "trust")
                .through("org.mariadb.jdbc.Driver"));

    assertThat(
            engine.read(ReadSpec.table(null, mysql.table("v TIME(6)", "'10:11:12.012345'")), "v"))
        .containsExactly(36672012345L);
  }
}
