package dev.isochron.it.conformance;

import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.STAMP;
import static dev.isochron.it.engine.Fields.row;
import static dev.isochron.it.engine.Fields.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.stage.record.RecordSchema;
import dev.isochron.it.servers.Flavor;
import dev.isochron.it.servers.Product;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Seeded values, given to the server as literals and to the sink as numbers, must agree. */
class RandomTimesIT extends LoadScenarios {
  private static final int COUNT = 300;
  private static final long YEAR_1 = -62135596800000000L;
  private static final long YEAR_1583 = -12212553600000000L;
  private static final long END_OF_9999 = 253402300799999999L;
  private static final DateTimeFormatter LITERAL =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

  @Test
  void wallClocksKeepEveryMicrosecond() {
    assumeTrue(product != Product.SPANNER, "has no wall clock type");
    String type = product.flavor() == Flavor.MYSQL ? "DATETIME(6)" : "TIMESTAMP(6)";
    assertKept(type, "", product == Product.ORACLE ? YEAR_1583 : YEAR_1, END_OF_9999);
  }

  @Test
  void instantsKeepEveryMicrosecond() {
    switch (product) {
      case MYSQL, MARIADB -> assertKept("TIMESTAMP(6) NULL", "", 1_000_000, 2147483647999999L);
      case POSTGRESQL, REDSHIFT -> assertKept("TIMESTAMPTZ", "+00", YEAR_1, END_OF_9999);
      case MSSQL -> assertKept("DATETIMEOFFSET", " +00:00", YEAR_1, END_OF_9999);
      case ORACLE, H2 -> assertKept("TIMESTAMP WITH TIME ZONE", " +00:00", YEAR_1583, END_OF_9999);
      default -> assertKept("TIMESTAMP", "+00", YEAR_1, END_OF_9999);
    }
  }

  /** A third of them lie within two seconds of 1970, where signs change. */
  private void assertKept(String type, String offset, long least, long greatest) {
    Random random = new Random(20240229);
    List<Long> micros =
        IntStream.range(0, COUNT)
            .mapToObj(
                i ->
                    i % 3 == 0
                        ? Math.max(least, random.nextLong(-2_000_000, 2_000_000))
                        : random.nextLong(least, greatest))
            .toList();
    String[] literals =
        IntStream.range(0, COUNT)
            .mapToObj(
                i ->
                    i
                        + ", '"
                        + LITERAL.format(
                            Instant.EPOCH
                                .plus(micros.get(i) / 1000, ChronoUnit.MILLIS)
                                .plusNanos(micros.get(i) % 1000 * 1000)
                                .atOffset(ZoneOffset.UTC))
                        + offset
                        + "'")
            .toArray(String[]::new);
    String columns = "id INT PRIMARY KEY, v " + type;
    String expected = server.table(columns, literals);
    Schema pair = schema("id", INT, "v", STAMP);
    List<StructuredRecord> records =
        IntStream.range(0, COUNT).mapToObj(i -> row(pair, i, micros.get(i))).toList();

    Zones.inEach(
        () -> {
          String written = server.table(columns);
          engine.write(engine.into(written), records);

          Map<Integer, Long> read = new TreeMap<>();
          engine
              .read(ReadSpec.table(null, expected).fields(new RecordSchema(pair)))
              .forEach(record -> read.put(record.get("id"), record.get("v")));
          assertThat(read.values()).containsExactlyElementsOf(micros);
          String same = server.backend().console().sameValue(type);
          assertThat(server.count(expected + " a, " + written + " b WHERE a.id = b.id AND " + same))
              .isEqualTo(COUNT);
        });
  }
}
