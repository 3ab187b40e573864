package dev.isochron.records;

import static org.assertj.core.api.Assertions.assertThat;

import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The examples of docs/developing-plugins.md, compiled and run. */
class DevelopingPluginsTest {
  static final class Visit {
    long id;
    LocalDate day;
    Instant seen;

    @Decimal(precision = 10, scale = 2)
    BigDecimal fee;
  }

  @Test
  void buildsARecordWithCdapsApi() {
    Schema schema =
        Schema.recordOf(
            "visit",
            Schema.Field.of("day", Schema.of(Schema.LogicalType.DATE)),
            Schema.Field.of("opens", Schema.of(Schema.LogicalType.TIME_MICROS)),
            Schema.Field.of("seen", Schema.of(Schema.LogicalType.TIMESTAMP_MICROS)),
            Schema.Field.of("local", Schema.nullableOf(Schema.of(Schema.LogicalType.DATETIME))));

    StructuredRecord record =
        StructuredRecord.builder(schema)
            .setDate("day", LocalDate.of(2023, 7, 14))
            .setTime("opens", LocalTime.parse("10:11:12.345678"))
            .setTimestamp("seen", ZonedDateTime.parse("2023-07-14T12:00:00.123456+02:00"))
            .setDateTime("local", LocalDateTime.parse("2023-07-14T12:00:00"))
            .build();

    ZonedDateTime inUtc = record.getTimestamp("seen");
    Long micros = record.get("seen");

    assertThat(inUtc).hasToString("2023-07-14T10:00:00.123456Z[UTC]");
    assertThat(micros).isEqualTo(1_689_328_800_123_456L);
    assertThat(record.<Integer>get("day")).isEqualTo(19_552);
    assertThat(record.<Long>get("opens")).isEqualTo(36_672_345_678L);
    assertThat(record.<String>get("local")).isEqualTo("2023-07-14T12:00:00");
  }

  @Test
  void cdapsSettersDropDigitsInSilence() {
    Schema schema =
        Schema.recordOf("r", Schema.Field.of("at", Schema.of(Schema.LogicalType.TIMESTAMP_MILLIS)));

    StructuredRecord record =
        StructuredRecord.builder(schema)
            .setTimestamp("at", ZonedDateTime.parse("1970-01-01T00:00:00.001999Z"))
            .build();

    assertThat(record.<Long>get("at")).isEqualTo(1);
  }

  @Test
  void derivesASchemaFromAClass() {
    Visit visit = new Visit();
    visit.day = LocalDate.of(2023, 7, 14);

    RecordMapper<Visit> mapper = RecordMapper.of(Visit.class);
    Schema schema = mapper.schema();
    StructuredRecord record = mapper.toRecord(visit);
    Visit copy = mapper.fromRecord(record);

    assertThat(schema.getFields())
        .extracting(Schema.Field::getSchema)
        .containsExactly(
            Schema.of(Schema.Type.LONG),
            Schema.nullableOf(Schema.of(Schema.LogicalType.DATE)),
            Schema.nullableOf(Schema.of(Schema.LogicalType.TIMESTAMP_MICROS)),
            Schema.nullableOf(Schema.decimalOf(10, 2)));
    assertThat(record.<Integer>get("day")).isEqualTo(19_552);
    assertThat(copy.day).isEqualTo("2023-07-14");
  }

  @Test
  void everyExampleOnThePageIsInThisFile() throws IOException {
    String source =
        squeezed(
            Files.readString(
                Path.of("src/test/java/dev/isochron/records/DevelopingPluginsTest.java")));
    String page = Files.readString(Path.of("../docs/developing-plugins.md"));

    assertThat(Pattern.compile("(?s)```java\n(.*?)```").matcher(page).results())
        .hasSize(3)
        .allSatisfy(example -> assertThat(source).contains(squeezed(example.group(1))));
  }

  private static String squeezed(String code) {
    return code.replaceAll("\\s+", "");
  }
}
