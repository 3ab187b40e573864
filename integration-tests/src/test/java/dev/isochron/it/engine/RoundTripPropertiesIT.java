package dev.isochron.it.engine;

import static dev.isochron.it.engine.Fields.BYTES;
import static dev.isochron.it.engine.Fields.DATE;
import static dev.isochron.it.engine.Fields.DOUBLE;
import static dev.isochron.it.engine.Fields.FLOAT;
import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.LONG;
import static dev.isochron.it.engine.Fields.STAMP;
import static dev.isochron.it.engine.Fields.STAMP_MS;
import static dev.isochron.it.engine.Fields.STRING;
import static dev.isochron.it.engine.Fields.TIME;
import static dev.isochron.it.engine.Fields.TIME_MS;
import static dev.isochron.it.engine.Fields.decimal;
import static dev.isochron.it.engine.Fields.row;
import static dev.isochron.it.engine.Fields.schema;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.stage.record.RecordSchema;
import dev.isochron.database.write.TaskLoad;
import dev.isochron.database.write.plan.BulkLoad;
import dev.isochron.it.conformance.Zones;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.schema.Schema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.IntRange;

/**
 * Random values, a batch at a time. The server works out from what it stored the number that the
 * record held, so a wrong write cannot hide behind a wrong read.
 */
class RoundTripPropertiesIT {
  private static final long YEAR_1 = -62135596800000000L;
  private static final long END_OF_9999 = 253402300799999999L;
  private static final String MYSQL_MICROS = "TIMESTAMPDIFF(MICROSECOND, '1970-01-01', v)";
  private static final String POSTGRES_MICROS = "(EXTRACT(EPOCH FROM v) * 1000000)::bigint";

  /** A column, the range of its field's numbers, and SQL that gives a stored value's number. */
  record Target(Product product, String column, Schema field, long least, long most, String sql) {}

  record Sample(Target target, List<Long> numbers) {}

  // spotless:off
  private static final List<Target> TARGETS = List.of(
      new Target(Product.MYSQL, "DATETIME(6)", STAMP, YEAR_1, END_OF_9999, MYSQL_MICROS),
      new Target(Product.MYSQL, "DATETIME(3)", STAMP_MS, YEAR_1 / 1000, END_OF_9999 / 1000, MYSQL_MICROS + " DIV 1000"),
      new Target(Product.MYSQL, "TIMESTAMP(6)", STAMP, 1000000, 2147483647999999L, MYSQL_MICROS),
      new Target(Product.MYSQL, "DATE", DATE, -719162, 2932896, "DATEDIFF(v, '1970-01-01')"),
      new Target(Product.MYSQL, "TIME(6)", TIME, 0, 86399999999L, "TIME_TO_SEC(v) * 1000000 + MICROSECOND(v)"),
      new Target(Product.POSTGRESQL, "timestamp", STAMP, -210866803200000000L, END_OF_9999 * 30, POSTGRES_MICROS),
      new Target(Product.POSTGRESQL, "timestamptz", STAMP, -210866803200000000L, END_OF_9999 * 30, POSTGRES_MICROS),
      new Target(Product.POSTGRESQL, "date", DATE, -2440588, 2145042905, "v - DATE '1970-01-01'"),
      new Target(Product.POSTGRESQL, "time", TIME, 0, 86399999999L, POSTGRES_MICROS),
      new Target(Product.POSTGRESQL, "time(3)", TIME_MS, 0, 86399999, POSTGRES_MICROS + " / 1000"),
      new Target(Product.POSTGRESQL, "interval", LONG, -END_OF_9999, END_OF_9999, POSTGRES_MICROS));
  // spotless:on

  @Provide
  Arbitrary<Sample> samples() {
    return Arbitraries.of(TARGETS)
        .flatMap(
            target ->
                Arbitraries.oneOf(
                        Arbitraries.longs().between(target.least(), target.most()),
                        Arbitraries.longs()
                            .between(target.least(), target.most())
                            .withDistribution(RandomDistribution.uniform()))
                    .list()
                    .ofSize(200)
                    .map(numbers -> new Sample(target, numbers)));
  }

  @Provide
  Arbitrary<String> zones() {
    return Arbitraries.of(Zones.ALL);
  }

  @Provide
  Arbitrary<Product> servers() {
    return Arbitraries.of(Product.MYSQL, Product.MARIADB, Product.POSTGRESQL);
  }

  @Provide
  Arbitrary<List<Long>> bitPatterns() {
    return Arbitraries.randomValue(Random::nextLong).list().ofSize(200);
  }

  /** Made of what a text format gives a meaning to, and of any other character. */
  @Provide
  Arbitrary<List<String>> texts() {
    Arbitrary<String> pieces =
        Arbitraries.oneOf(
            Arbitraries.of(
                "\t", "\n", "\r", "\0", "\\", "\\N", "\\.", "\\0", "NULL", "'", "\"", "?", " ",
                "\032", "😀"),
            Arbitraries.oneOf(
                    Arbitraries.integers().between(1, 0xd7ff),
                    Arbitraries.integers().between(0xe000, 0x10ffff))
                .map(Character::toString));
    return Arbitraries.oneOf(pieces.list().ofMaxSize(2), pieces.list().ofMaxSize(20))
        .map(text -> String.join("", text))
        .injectNull(0.1)
        .list()
        .ofSize(100);
  }

  @Provide
  Arbitrary<List<BigInteger>> digits() {
    return Arbitraries.randomValue(
            random ->
                new BigInteger(random.nextInt(80), random)
                    .multiply(BigInteger.TEN.pow(random.nextInt(14)))
                    .multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1)))
        .list()
        .ofSize(100);
  }

  @Property(seed = "20240229", tries = 120, shrinking = ShrinkingMode.OFF)
  void datesAndTimesAreStoredAsTheirNumbersSay(
      @ForAll("samples") Sample sample, @ForAll("zones") String zone) {
    Target target = sample.target();
    boolean isInt = target.field().getType() == Schema.Type.INT;
    List<Object> values =
        sample.numbers().stream().map(n -> isInt ? (Object) n.intValue() : (Object) n).toList();

    Zones.in(
        zone,
        () ->
            assertThat(
                    roundTrip(
                        target.product(), target.column(), target.field(), values, target.sql()))
                .isEqualTo(values.stream().map(String::valueOf).toList()));
  }

  @Property(seed = "20240229", tries = 20, shrinking = ShrinkingMode.OFF)
  void floatsKeepEveryBit(
      @ForAll("servers") Product product, @ForAll("bitPatterns") List<Long> bits) {
    List<Double> doubles =
        bits.stream().map(Double::longBitsToDouble).filter(Double::isFinite).toList();
    List<Float> floats =
        bits.stream().map(b -> Float.intBitsToFloat(b.intValue())).filter(Float::isFinite).toList();

    assertThat(roundTrip(product, "FLOAT8", DOUBLE, doubles, "v").stream().map(Double::valueOf))
        .isEqualTo(doubles);
    assertThat(
            roundTrip(
                product,
                "FLOAT4",
                FLOAT,
                floats,
                product == Product.POSTGRESQL ? "v::float8" : "CAST(v AS DOUBLE)"))
        .map(Double::valueOf)
        .isEqualTo(floats.stream().map(Float::doubleValue).toList());
  }

  @Property(seed = "20240229", tries = 20, shrinking = ShrinkingMode.OFF)
  void decimalsKeepEveryDigit(
      @ForAll("servers") Product product,
      @ForAll("digits") List<BigInteger> digits,
      @ForAll @IntRange(max = 30) int scale) {
    assertThat(
            roundTrip(
                product,
                "DECIMAL(38," + scale + ")",
                decimal(38, scale),
                digits.stream().map(BigInteger::toByteArray).toList(),
                "v"))
        .map(BigDecimal::new)
        .isEqualTo(digits.stream().map(each -> new BigDecimal(each, scale)).toList());
  }

  @Property(seed = "20240229", tries = 20, shrinking = ShrinkingMode.OFF)
  void anExponentBecomesZeros(
      @ForAll("servers") Product product,
      @ForAll long digits,
      @ForAll @IntRange(max = 18) int zeros) {
    TestServer server = product.server();
    Engine engine = new Engine(server);
    String table = server.table("v DECIMAL(38,0)");
    for (BulkLoad route : List.of(BulkLoad.TRUE, BulkLoad.FALSE)) {
      engine.write(
          engine.into(table).bulkLoad(route),
          List.of(row(schema("v", STRING), digits + "E+" + zeros)));
    }
    BigInteger expected = new BigInteger(digits + "0".repeat(zeros));
    assertThat(server.rows("SELECT v FROM " + table))
        .map(BigInteger::new)
        .containsExactly(expected, expected);
  }

  @Property(seed = "20240229", tries = 30, shrinking = ShrinkingMode.OFF)
  void textAndBytesKeepEveryByte(
      @ForAll("servers") Product product, @ForAll("texts") List<String> all) {
    boolean isMysql = product != Product.POSTGRESQL;
    // PostgreSQL's text can hold no zero byte.
    List<String> texts =
        all.stream().filter(text -> isMysql || text == null || text.indexOf(0) < 0).toList();
    List<byte[]> bytes = encoded(all, StandardCharsets.UTF_16BE);

    assertThat(
            roundTrip(
                product,
                "VARCHAR(80)",
                STRING,
                texts,
                isMysql ? "LOWER(HEX(v))" : "encode(convert_to(v, 'UTF8'), 'hex')"))
        .isEqualTo(inHex(encoded(texts, StandardCharsets.UTF_8)));
    assertThat(
            roundTrip(
                product,
                isMysql ? "BLOB" : "bytea",
                BYTES,
                bytes,
                isMysql ? "LOWER(HEX(v))" : "encode(v, 'hex')"))
        .isEqualTo(inHex(bytes));
  }

  private static List<byte[]> encoded(List<String> texts, Charset charset) {
    return texts.stream().map(text -> text == null ? null : text.getBytes(charset)).toList();
  }

  private static List<String> inHex(List<byte[]> values) {
    return values.stream()
        .map(bytes -> bytes == null ? "null" : HexFormat.of().formatHex(bytes))
        .toList();
  }

  @Tag("mysql")
  @Property(seed = "20240229", tries = 10, shrinking = ShrinkingMode.OFF)
  void aJsonNumberCountsAsTruncatedExactlyWhenMysqlChangesIt(
      @ForAll("bitPatterns") List<Long> bits) {
    TestServer mysql = Product.MYSQL.server();
    Engine engine = new Engine(mysql);
    String table = mysql.table("id INT PRIMARY KEY, v JSON");
    ValueRules counting = ValueRules.DEFAULT.with(ValueRules.OnPrecisionLoss.TRUNCATE);
    // Numbers of every size, and the everyday ones that are written without an exponent.
    List<Double> numbers =
        bits.stream()
            .flatMap(
                b -> Stream.of(Double.longBitsToDouble(b), (b >> 11) / 0x1p42, (b >> 11) / 0x1p58))
            .filter(Double::isFinite)
            .toList();

    List<Boolean> counted = new ArrayList<>();
    try (TaskLoad load = engine.load(engine.into(table).rules(counting))) {
      for (double number : numbers) {
        int before = engine.truncated().size();
        load.write(
            Engine.rowOf(
                row(schema("id", INT, "v", STRING), counted.size(), Double.toString(number))));
        counted.add(engine.truncated().size() > before);
      }
      load.commit();
    }

    List<String> stored = mysql.rows("SELECT v FROM " + table + " ORDER BY id");
    assertThat(counted)
        .contains(true, false)
        .isEqualTo(
            IntStream.range(0, numbers.size())
                .mapToObj(i -> Double.parseDouble(stored.get(i)) != numbers.get(i))
                .toList());
  }

  /**
   * Gives what the SQL makes of each stored value, which must be the same through every encoder.
   */
  private static List<String> roundTrip(
      Product product, String column, Schema field, List<?> values, String sql) {
    TestServer server = product.server();
    List<String> stored = roundTrip(server, BulkLoad.TRUE, "INT", column, field, values, sql);
    assertThat(roundTrip(server, BulkLoad.FALSE, "INT", column, field, values, sql))
        .isEqualTo(stored);
    if (product == Product.POSTGRESQL) {
      // With a column of this type, COPY is sent as text.
      assertThat(roundTrip(server, BulkLoad.TRUE, "inet", column, field, values, sql))
          .isEqualTo(stored);
    }
    return stored;
  }

  /** Checks that the values read back. Beside them goes a column of NULLs. */
  private static List<String> roundTrip(
      TestServer server,
      BulkLoad bulkLoad,
      String nullsColumn,
      String column,
      Schema field,
      List<?> values,
      String sql) {
    Engine engine = new Engine(server);
    String table = server.table("id INT PRIMARY KEY, v " + column + ", nulls " + nullsColumn);
    Schema schema = schema("id", INT, "v", field, "nulls", STRING);
    engine.write(
        engine.into(table).bulkLoad(bulkLoad),
        IntStream.range(0, values.size()).mapToObj(i -> row(schema, i, values.get(i))).toList());
    String inOrder = " FROM " + table + " ORDER BY id";
    assertThat(
            engine.read(ReadSpec.query("SELECT *" + inOrder).fields(new RecordSchema(schema)), "v"))
        .containsExactlyElementsOf(values);
    return server.rows("SELECT " + sql + inOrder);
  }
}
