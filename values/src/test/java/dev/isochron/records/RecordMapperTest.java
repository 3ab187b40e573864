package dev.isochron.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.math.BigDecimal;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Year;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class RecordMapperTest {
  private static final TimeZone ZONE = TimeZone.getDefault();

  record Modern(
      LocalDate date,
      LocalTime time,
      LocalDateTime clock,
      Instant instant,
      OffsetDateTime offset,
      ZonedDateTime zoned,
      OffsetTime offsetTime,
      Duration span,
      Year year) {}

  static class Base {
    static int ignored;
    transient int alsoIgnored;
    java.sql.Date date;
  }

  static final class Legacy extends Base {
    private Time time;
    private Timestamp stamp;
    private Date plain;

    private Legacy() {}
  }

  record Line(@Decimal(precision = 5, scale = 2) BigDecimal price, DayOfWeek due, short count) {}

  record Order(List<Line> lines, Map<LocalDate, Set<Instant>> seen) {}

  record At(Instant at) {}

  @BeforeAll
  static void leaveUtc() {
    TimeZone.setDefault(TimeZone.getTimeZone("America/Sao_Paulo"));
  }

  @AfterAll
  static void restore() {
    TimeZone.setDefault(ZONE);
  }

  private static List<String> describe(StructuredRecord record) {
    return record.getSchema().getFields().stream()
        .map(
            field -> {
              Schema type = Binding.withoutNull(field.getSchema());
              return (type.getLogicalType() == null
                      ? type.getDisplayName()
                      : type.getLogicalType().getToken())
                  + " "
                  + record.get(field.getName());
            })
        .toList();
  }

  @Test
  void mapsJavaTime() {
    RecordMapper<Modern> mapper = RecordMapper.of(Modern.class);
    Modern value =
        new Modern(
            LocalDate.of(1582, 10, 10),
            LocalTime.parse("10:11:12.345678"),
            LocalDateTime.parse("2018-11-04T00:15:00.000001"),
            Instant.parse("1969-12-31T23:59:58.499999Z"),
            OffsetDateTime.parse("1970-01-01T05:45+05:45"),
            ZonedDateTime.parse("2018-02-17T23:20-03:00[America/Sao_Paulo]"),
            OffsetTime.parse("01:00+01:00"),
            Duration.ofHours(-27),
            Year.of(1901));

    StructuredRecord record = mapper.toRecord(value);

    assertThat(describe(record))
        .containsExactly(
            "date -141432",
            "time-micros 36672345678",
            "datetime 2018-11-04T00:15:00.000001",
            "timestamp-micros -1500001",
            "timestamp-micros 0",
            "timestamp-micros 1518920400000000",
            "time-micros 0",
            "long -97200000000",
            "int 1901");
    assertThat(mapper.fromRecord(record))
        .isEqualTo(
            new Modern(
                value.date(),
                value.time(),
                value.clock(),
                value.instant(),
                OffsetDateTime.parse("1970-01-01T00:00Z"),
                ZonedDateTime.parse("2018-02-18T02:20Z"),
                OffsetTime.parse("00:00Z"),
                value.span(),
                value.year()));
  }

  @Test
  void mapsTheOlderTypes() {
    RecordMapper<Legacy> mapper = RecordMapper.of(Legacy.class);
    Legacy value = new Legacy();
    value.date = java.sql.Date.valueOf("2018-11-04");
    value.time = new Time(Time.valueOf("10:11:12").getTime() + 345);
    value.stamp = Timestamp.from(Instant.parse("1969-12-31T23:59:58.499999Z"));
    value.plain = new Date(-1);

    StructuredRecord record = mapper.toRecord(value);

    assertThat(describe(record))
        .containsExactly(
            "date 17839",
            "time-micros 36672345000",
            "timestamp-micros -1500001",
            "timestamp-micros -1000");
    assertThat(mapper.fromRecord(record)).usingRecursiveComparison().isEqualTo(value);
    assertThat(describe(mapper.toRecord(new Legacy()))).allMatch(field -> field.endsWith(" null"));
  }

  @Test
  void mapsNestedClassesAndCollections() {
    RecordMapper<Order> mapper = RecordMapper.of(Order.class);
    Order order =
        new Order(
            Arrays.asList(new Line(new BigDecimal("-1.50"), DayOfWeek.MONDAY, (short) 3), null),
            Map.of(LocalDate.of(1970, 1, 3), Set.of(Instant.EPOCH)));

    StructuredRecord record = mapper.toRecord(order);

    StructuredRecord line = record.<List<StructuredRecord>>get("lines").get(0);
    assertThat(line.getDecimal("price")).isEqualTo(new BigDecimal("-1.50"));
    assertThat(line.getSchema().getField("count").getSchema())
        .isEqualTo(Schema.of(Schema.Type.INT));
    assertThat(record.<Object>get("seen")).isEqualTo(Map.of(2, List.of(0L)));
    assertThat(mapper.fromRecord(record)).isEqualTo(order);
  }

  private static StructuredRecord recordOf(String field, Schema.LogicalType type, Object value) {
    return StructuredRecord.builder(
            Schema.recordOf("other", Schema.Field.of(field, Schema.of(type))))
        .set(field, value)
        .build();
  }

  @Test
  void readsByTheRecordsOwnTypes() {
    RecordMapper<At> mapper = RecordMapper.of(At.class);

    assertThat(mapper.fromRecord(recordOf("at", Schema.LogicalType.TIMESTAMP_MILLIS, 1L)).at())
        .isEqualTo("1970-01-01T00:00:00.001Z");
    assertThatThrownBy(() -> mapper.fromRecord(recordOf("at", Schema.LogicalType.TIME_MICROS, 1L)))
        .hasMessage(
            "The field 'At.at' needs timestamp in microseconds, and the record has time of day in microseconds.");
    assertThatThrownBy(
            () ->
                RecordMapper.of(Line.class).fromRecord(recordOf("at", Schema.LogicalType.DATE, 1)))
        .hasMessageStartingWith("The field 'Line.count' cannot be null");
  }

  @Test
  void changesNoValueUnlessAsked() {
    At precise = new At(Instant.ofEpochSecond(0, -1));
    RecordMapper<Legacy> legacy = RecordMapper.of(Legacy.class);

    assertThatThrownBy(() -> RecordMapper.of(At.class).toRecord(precise))
        .hasMessageContainingAll("'At.at'", "has digits below a microsecond", "truncating()");
    assertThat(RecordMapper.of(At.class).truncating().toRecord(precise).<Long>get("at"))
        .isEqualTo(-1);
    assertThatThrownBy(
            () -> legacy.fromRecord(recordOf("plain", Schema.LogicalType.TIMESTAMP_MICROS, 1L)))
        .hasMessageContaining("has more than the 3 digits");
    assertThatThrownBy(() -> legacy.fromRecord(recordOf("date", Schema.LogicalType.DATE, -141_432)))
        .hasMessageContaining("'1582-10-10', which is a day that java.sql.Date lacks");
  }

  @Test
  void namesTheFieldThatHasNoSchema() {
    record Node(Node next) {}
    record Unsized(BigDecimal price) {}
    record Odd(List<Locale> locales) {}

    assertThatThrownBy(() -> RecordMapper.of(Node.class))
        .hasMessageContainingAll("'Node.next'", "hold itself");
    assertThatThrownBy(() -> RecordMapper.of(Unsized.class))
        .hasMessageContainingAll("'Unsized.price'", "@Decimal");
    assertThatThrownBy(() -> RecordMapper.of(Odd.class))
        .hasMessage("The field 'Odd.locales' is a java.util.Locale, which has no schema.");
  }
}
