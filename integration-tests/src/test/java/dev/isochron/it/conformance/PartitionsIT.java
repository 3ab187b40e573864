package dev.isochron.it.conformance;

import static dev.isochron.fields.SchemaTypes.fieldsOf;
import static dev.isochron.it.engine.Fields.DATE;
import static dev.isochron.it.engine.Fields.DATETIME;
import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.LONG;
import static dev.isochron.it.engine.Fields.STAMP;
import static dev.isochron.it.engine.Fields.STRING;
import static dev.isochron.it.engine.Fields.row;
import static dev.isochron.it.engine.Fields.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isochron.database.catalog.Partitioning;
import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.table.TableName;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.database.write.plan.Operation;
import dev.isochron.it.servers.Flavor;
import dev.isochron.it.servers.Product;
import dev.isochron.values.PartitionExpression;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Partitioned tables on the servers that have them. The server's own plan says what a filter reads.
 */
class PartitionsIT extends LoadScenarios {
  private static final Schema EVENT = schema("id", INT, "created", STAMP, "region", STRING);

  private String table;

  @BeforeEach
  void name() {
    assumeTrue(
        product.flavor() == Flavor.MYSQL || product == Product.POSTGRESQL, "has no partitions");
    table = server.nameToDrop();
  }

  private static StructuredRecord event(int id, String instant, String region) {
    return row(EVENT, id, ChronoUnit.MICROS.between(Instant.EPOCH, Instant.parse(instant)), region);
  }

  private LoadSpec into(String partitionBy) {
    return into(EVENT, partitionBy);
  }

  private LoadSpec into(Schema input, String partitionBy) {
    return LoadSpec.into(null, table)
        .input(fieldsOf(input))
        .creatingTable()
        .partitionBy(PartitionExpression.parseList(partitionBy).orElseThrow());
  }

  /** The ends of the names of the partitions that the query reads. */
  private List<String> read(String condition) {
    String query = "SELECT * FROM " + table + " WHERE " + condition;
    if (product == Product.POSTGRESQL) {
      return Pattern.compile("Scan .*on " + table + "_(\\w+)")
          .matcher(String.join("\n", server.rows("EXPLAIN " + query)))
          .results()
          .map(found -> found.group(1))
          .filter(name -> !name.endsWith("pkey"))
          .toList();
    }
    String plan =
        server
            .rows((product == Product.MARIADB ? "EXPLAIN PARTITIONS " : "EXPLAIN ") + query)
            .get(0);
    return List.of(plan.split("\\|", -1)[3].split(","));
  }

  @ParameterizedTest
  @EnumSource(LoadSpec.Mode.class)
  void loadsAddDaysInAnyOrderAndAFilterReadsOne(LoadSpec.Mode mode) {
    Zones.in(
        "America/Sao_Paulo",
        () ->
            engine.run(
                into("day(created)").mode(mode),
                List.of(
                    event(1, "2024-03-10T00:00:00Z", "a"),
                    event(2, "2024-03-10T23:59:59.999999Z", "a")),
                List.of(event(3, "2040-01-01T00:00:00Z", "a"))));
    // The table itself remembers how it is partitioned.
    engine.run(
        LoadSpec.into(null, table).mode(mode),
        List.of(
            event(4, "2024-03-11T00:00:00Z", "a"),
            event(5, "1969-12-31T23:59:59.999999Z", "a"),
            event(6, "2024-03-10T12:00:00Z", "a")));

    String day = "created >= '2024-03-10 00:00:00' AND created < '2024-03-11 00:00:00'";
    assertThat(read(day)).containsExactly("p2024_03_10");
    assertThat(server.rows("SELECT id FROM " + table + " WHERE " + day))
        .containsExactlyInAnyOrder("1", "2", "6");
    assertThat(read("created = '1969-12-31 23:59:59.999999'")).containsExactly("p1969_12_31");
    assertThat(read("id > 0")).contains("p1969_12_31", "p2024_03_10", "p2024_03_11", "p2040_01_01");
  }

  @ParameterizedTest
  @CsvSource({
    "year, date, p2024",
    "month, date, p2024_02",
    "day, date, p2024_02_29",
    "hour, datetime, p2024_02_29_23",
    "month, datetime, p2024_02"
  })
  void everyPeriodPrunes(String period, String type, String partition) {
    boolean isDate = type.equals("date");
    Schema input = schema("v", isDate ? DATE : DATETIME);
    List<Object> values =
        isDate ? List.of(19_782, 0) : List.of("2024-02-29T23:30:00", "1970-01-01T00:00:00");
    engine.run(into(input, period + "(v)"), List.of(row(input, values.get(0))));
    engine.run(
        into(input, period + "(v)").mode(LoadSpec.Mode.DIRECT), List.of(row(input, values.get(1))));
    assertThat(read("v = '2024-02-29" + (isDate ? "'" : " 23:30:00'"))).containsExactly(partition);
    assertThat(read("v = '1970-01-01'")).singleElement().asString().startsWith("p1970");
  }

  @ParameterizedTest
  @EnumSource(LoadSpec.Mode.class)
  void anyValueOfAnIdentityPrunes(LoadSpec.Mode mode) {
    List<String> regions =
        Arrays.asList("eu", "EU", "it's \\ ?); --", "", "😀".repeat(100), "null", null);
    engine.run(
        into("region").mode(mode),
        regions.stream()
            .map(region -> event(regions.indexOf(region), "2024-01-01T00:00:00Z", region))
            .toList());
    assertThat(
            engine.read(ReadSpec.query("SELECT region FROM " + table + " ORDER BY id"), "region"))
        .containsExactlyElementsOf(regions);
    assertThat(read("region = 'eu'")).hasSize(1);
    assertThat(read("id > 0")).hasSize(product == Product.POSTGRESQL ? 7 : 16);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "bucket(4, id); ATOMIC; 4",
        "month(created), bucket(4, id); DIRECT; 8",
        "bucket(id, 4), month(created); ATOMIC; 8"
      })
  void bucketsPruneAloneAndWithAPeriod(String partitionBy, LoadSpec.Mode mode, int partitions) {
    engine.run(
        into(partitionBy).mode(mode).operation(Operation.UPSERT).key(List.of("id", "created")),
        IntStream.range(0, 20)
            .mapToObj(i -> event(i, "2024-0" + (1 + i % 2) + "-05T00:00:00Z", "a"))
            .toList());
    assertThat(server.count(table)).isEqualTo(20);
    assertThat(read("created >= '2024-01-01' AND created < '2024-03-01'")).hasSize(partitions);
    assertThat(read("id = 2 AND created >= '2024-01-01' AND created < '2024-02-01'")).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource(LoadSpec.Mode.class)
  void loadsThatRunTogetherShareTheirNewPartitions(LoadSpec.Mode mode) {
    Together.run(
        3,
        run ->
            engine.run(
                into("day(created)").mode(mode).with(plan -> plan.batchSize(1)),
                IntStream.range(0, 4)
                    .mapToObj(i -> event(i, "2024-01-0" + (1 + (i + run) % 4) + "T00:00:00Z", "a"))
                    .toList()));
    assertThat(server.count(table)).isEqualTo(12);
    assertThat(read("created >= '2024-01-01' AND created < '2024-01-05'"))
        .containsExactly("p2024_01_01", "p2024_01_02", "p2024_01_03", "p2024_01_04");
  }

  /** As the first release marked it. Every later one must go on adding its partitions. */
  @Test
  void aTableWithTheFirstMarkerGetsPartitions() {
    String marker = "'Ours\nisochron-v1 partitionBy=month(created)'";
    if (product == Product.POSTGRESQL) {
      server.execute(
          "CREATE TABLE "
              + table
              + " (id int, created timestamptz, region text) PARTITION BY RANGE (created); COMMENT ON TABLE "
              + table
              + " IS "
              + marker);
    } else {
      server.execute(
          "CREATE TABLE "
              + table
              + " (id INT, created DATETIME(6), region TEXT) COMMENT "
              + marker
              + " PARTITION BY RANGE COLUMNS (created) (PARTITION later VALUES LESS THAN (MAXVALUE))");
    }
    engine.run(LoadSpec.into(null, table), List.of(event(1, "2024-03-10T00:00:00Z", "a")));
    assertThat(read("created = '2024-03-10'")).containsExactly("p2024_03");
  }

  @Test
  void aTableMadeByHandKeepsItsOwnPartitionsAndGetsMore() {
    if (product == Product.POSTGRESQL) {
      server.execute(
          "CREATE TABLE %1$s (id int, created timestamp, region text) PARTITION BY RANGE (created); CREATE TABLE %1$s_own PARTITION OF %1$s FOR VALUES FROM (MINVALUE) TO ('2024-01-01')"
              .formatted(table));
    } else {
      server.execute(
          "CREATE TABLE "
              + table
              + " (id INT, created DATETIME, region TEXT) PARTITION BY RANGE COLUMNS (created) (PARTITION own VALUES LESS THAN ('2024-01-01'))");
    }
    engine.run(
        into("month(created)"),
        List.of(event(1, "2023-03-10T00:00:00Z", "a"), event(2, "2024-01-10T00:00:00Z", "a")));
    assertThat(read("id > 0")).containsExactly("own", "p2024_01");
  }

  @Test
  void tooManyPeriodsMakeNoPartitions() {
    List<StructuredRecord> hours =
        IntStream.range(0, 2001)
            .mapToObj(i -> event(i, Instant.ofEpochSecond(3600L * i).toString(), "a"))
            .toList();
    if (product == Product.POSTGRESQL) {
      assertThatThrownBy(() -> engine.run(into("hour(created)"), hours))
          .hasMessageContaining("more than 2000 new partitions");
      assertThat(read("id > 0")).isEmpty();
    } else {
      engine.run(into("hour(created)"), hours);
      assertThat(server.count(table + " PARTITION (later)")).isEqualTo(2001);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "day(region); which has no day",
        "minute(created); too many partitions",
        "created; take a period",
        "day(absent); matches no single column",
        "day(created), hour(created); earlier expression",
        "day(created); lacks column 'created'"
      })
  void whatCannotWorkIsRefused(String partitionBy, String error) {
    assertThatThrownBy(() -> engine.check(into(partitionBy).key(List.of("id"))))
        .hasMessageContaining(error);
  }

  @Test
  void theCatalogGuardsAPartitionsColumnAndListsNoPartition() {
    engine.run(into("day(created)"), List.of(event(1, "2024-03-10T00:00:00Z", "a")));
    try (Database database = engine.open()) {
      TableCatalog catalog = new TableCatalog(database);
      assertThat(new Partitioning(database).of(catalog.load(null, table), List.of()))
          .hasToString("[day(created)]");
      assertThat(
              catalog.list(null).stream()
                  .map(TableName::table)
                  .filter(name -> name.matches(table + "(_.*)?")))
          .containsExactly(table);
      assertThatThrownBy(catalog.alter(null, table).renameColumn("created", "other")::commit)
          .hasMessageContaining("belongs to its partitioning");
    }
    Schema more = schema("id", LONG, "created", STAMP, "extra", INT);
    engine.run(
        LoadSpec.into(null, table).input(fieldsOf(more)).evolving(),
        List.of(row(more, 5_000_000_000L, 0L, 1)));
    assertThat(server.rows("SELECT id, extra FROM " + table + " ORDER BY id"))
        .containsExactly("1|null", "5000000000|1");
  }
}
