package dev.isochron.it.pipelines;

import static dev.isochron.it.engine.Fields.DATE;
import static dev.isochron.it.engine.Fields.DATETIME;
import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.STAMP;
import static dev.isochron.it.engine.Fields.TIME;
import static dev.isochron.it.engine.Fields.decimal;
import static dev.isochron.it.engine.Fields.schema;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.cli.explore.RowFormat;
import dev.isochron.cli.pipeline.PipelineRun;
import dev.isochron.it.benchmark.PlainSpark;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.duckdb.DuckDBDriver;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** One run from MySQL into every kind of dataset, and everything that can read them. */
@InCdap
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DatasetsIT {
  private static final Schema ROW =
      Schema.recordOf(
          "visit",
          Schema.Field.of("id", INT),
          Schema.Field.of("on_date", Schema.nullableOf(DATE)),
          Schema.Field.of("stamp", Schema.nullableOf(STAMP)),
          Schema.Field.of("clock", Schema.nullableOf(DATETIME)),
          Schema.Field.of("opens", Schema.nullableOf(TIME)),
          Schema.Field.of("fee", Schema.nullableOf(decimal(20, 4))));
  private static final List<String> SHOWN =
      List.of(
          "1,2018-11-04,2018-02-18T02:20:00.123456Z,2018-11-04T00:15:00.000001,10:11:12.345678,1234567890123456.7891",
          "2,1582-10-04,1970-01-01T00:00:01.000001Z,1000-01-01T23:59:59.999999,23:59:59.999999,-0.0001",
          "3,9999-12-31,NULL,NULL,NULL,NULL".replace("NULL", ""));

  private final TestServer mysql = Product.MYSQL.server();
  private final TestDataset table = new TestDataset();
  private final TestDataset avro = new TestDataset();
  private final TestDataset parquet = new TestDataset();
  private String from;
  private PipelineRun run;

  @BeforeAll
  void write() {
    from =
        mysql.table(
            "id INT NOT NULL, on_date DATE, stamp TIMESTAMP(6) NULL, clock DATETIME(6), opens TIME(6), fee DECIMAL(20,4)",
            "1, '2018-11-04', '2018-02-18 02:20:00.123456+00:00', '2018-11-04 00:15:00.000001', '10:11:12.345678', 1234567890123456.7891",
            "2, '1582-10-04', '1970-01-01 00:00:01.000001+00:00', '1000-01-01 23:59:59.999999', '23:59:59.999999', -0.0001",
            "3, '9999-12-31', NULL, NULL, NULL, NULL");
    TestStage source =
        TestStage.source("in", mysql)
            .with("tableName", from)
            .with("referenceName", from)
            .with("schema", ROW.toString());
    run =
        TestPipeline.of(
                source,
                TestStage.of("table", "batchsink", "Table")
                    .with("name", table.name())
                    .with("schema", ROW.toString())
                    .with("schema.row.field", "id"))
            .and(
                source,
                avro.sink()
                    .with("format", "avro")
                    .with("compression", "zstd")
                    .with("partitionBy", "month(on_date)"))
            .and(source, parquet.sink().with("partitionBy", "day(on_date)"))
            .complete();
  }

  @Test
  void exploreShowsTheValuesInAllThree() throws IOException {
    for (TestDataset dataset : List.of(table, avro, parquet)) {
      assertThat(dataset.select("id, on_date, stamp, clock, opens, fee"))
          .as(dataset.name())
          .isEqualTo(SHOWN);
    }
  }

  @Test
  void exploreJoinsThemByRealTypes() throws IOException {
    assertThat(
            TestDataset.explore(
                "SELECT typeof(t.on_date), typeof(a.stamp), p.on_date + 1, t.stamp - INTERVAL 1 MICROSECOND, a.day, p.day FROM %s t JOIN %s a USING (stamp) JOIN %s p ON p.on_date = a.on_date WHERE t.on_date > DATE '2000-01-01'"
                    .formatted(table.name(), avro.name(), parquet.name())))
        .containsExactly(
            "DATE,TIMESTAMP WITH TIME ZONE,2018-11-05,2018-02-18T02:20:00.123455Z,1,4");
  }

  @Test
  void exploreListsThem() throws IOException {
    StringWriter out = new StringWriter();
    TestDataset.explorer(out).list(RowFormat.CSV);

    assertThat(out.toString().lines())
        .contains(
            table.name() + ",table,,,,,",
            avro.name()
                + ",avro,month(on_date),year=2018/month=11/day=1/hour=0/minute=0,1,2018-11-04T00:00:00Z,2018-11-04T00:00:00Z");
  }

  @Test
  void theRunLeavesMetricsAndLineage() {
    TestPipeline.assertMetric(run, parquet.name(), "rows.written", 3);
    TestPipeline.assertMetric(run, parquet.name(), "partitions.written", 3);
    assertThat(parquet.origins())
        .singleElement()
        .asString()
        .startsWith(from)
        .contains("{\"source\":\"stamp\",\"destination\":\"stamp\"}");
  }

  @Test
  void duckDbReadsTheParquetFiles() throws SQLException {
    Properties offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    String files = " FROM read_parquet('" + parquet.folder() + "/year=*/**/*.parquet')";
    List<String> rows = new ArrayList<>();
    try (Connection duck = new DuckDBDriver().connect("jdbc:duckdb:", offline);
        Statement sql = duck.createStatement()) {
      sql.execute("SET TimeZone = 'UTC'");
      try (ResultSet found =
          sql.executeQuery(
              "SELECT concat_ws('|', on_date, stamp, clock, opens, fee, year)"
                  + files
                  + " UNION SELECT concat_ws('|', typeof(on_date), typeof(stamp), typeof(clock), typeof(opens), typeof(fee))"
                  + files)) {
        while (found.next()) {
          rows.add(found.getString(1));
        }
      }
    }

    assertThat(rows)
        .containsExactlyInAnyOrder(
            "DATE|TIMESTAMP WITH TIME ZONE|TIMESTAMP|TIME|DECIMAL(20,4)",
            "2018-11-04|2018-02-18 02:20:00.123456+00|2018-11-04 00:15:00.000001|10:11:12.345678|1234567890123456.7891|2018",
            "1582-10-04|1970-01-01 00:00:01.000001+00|1000-01-01 23:59:59.999999|23:59:59.999999|-0.0001|1582",
            "9999-12-31|9999");
  }

  /** This Spark has no type for a time of day, and none for a timestamp with no zone. */
  @Test
  void sparkReadsTheParquetFiles() throws IOException {
    String files = " FROM parquet.`" + parquet.folder() + "`";
    try (PlainSpark spark = new PlainSpark(1, List.of(), SharedCdap.QUICK_COMPILER)) {
      assertThat(
              spark.run(
                  "SELECT typeof(on_date), typeof(stamp), typeof(clock), typeof(opens), typeof(fee)"
                      + files))
          .containsOnly("date|timestamp|timestamp|bigint|decimal(20,4)");
      assertThat(
              spark.run(
                  "SELECT string(on_date), string(stamp), string(clock), opens, fee, year" + files))
          .containsExactlyInAnyOrder(
              "2018-11-04|2018-02-18 02:20:00.123456|2018-11-04 00:15:00.000001|36672345678|1234567890123456.7891|2018",
              "1582-10-04|1970-01-01 00:00:01.000001|1000-01-01 23:59:59.999999|86399999999|-0.0001|1582",
              "9999-12-31|null|null|null|null|9999");
    }
  }

  @Test
  void theSourceBringsARangeBackToMysql() {
    String columns =
        "id INT, on_date DATE, stamp TIMESTAMP(6) NULL, clock DATETIME(6), opens TIME(6), fee DECIMAL(20,4)";
    String to = mysql.table(columns);
    TestStage sink = TestStage.sink("out", mysql, to);

    TestPipeline.of(avro.source().with("to", "2018-11-04"), sink)
        .and(parquet.source().with("from", "2018-11-03T21:00-03:00"), sink)
        .complete();

    assertThat(mysql.rows("SELECT * FROM " + to + " ORDER BY id"))
        .hasSize(3)
        .isEqualTo(mysql.rows("SELECT * FROM " + from + " ORDER BY id"));
  }

  @Test
  void exploreReadsWhatCdapsOwnAvroSinkWroteAndOurSinkLeavesItAlone() throws IOException {
    SharedCdap.get().installAvroFormat();
    TestDataset stock = new TestDataset();
    Schema simple = schema("id", INT, "on_date", DATE, "stamp", STAMP);
    TestStage source = parquet.source().with("schema", simple.toString()).with("to", "2019");
    TestPipeline.of(
            source,
            TestStage.of("stock", "batchsink", "TPFSAvro")
                .with("name", stock.name())
                .with("schema", simple.toString()))
        .complete();

    assertThat(stock.select("id, on_date, stamp"))
        .containsExactly(
            "1,2018-11-04,2018-02-18T02:20:00.123456Z", "2,1582-10-04,1970-01-01T00:00:01.000001Z");
    assertThat(TestPipeline.of(source, stock.sink()).fail())
        .contains("which the TimePartitioned sink did not write");
  }
}
