package dev.isochron.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.dataset.folder.Folder;
import dev.isochron.dataset.folder.LocalFolder;
import dev.isochron.dataset.format.Compression;
import dev.isochron.dataset.format.FileSetFormat;
import dev.isochron.dataset.store.FileLoadSpec;
import dev.isochron.dataset.store.FileSetLayout;
import dev.isochron.dataset.store.OnExisting;
import dev.isochron.dataset.store.StagingFolder;
import dev.isochron.dataset.write.FileLoad;
import dev.isochron.dataset.write.TaskWriter;
import dev.isochron.values.PartitionExpression;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code explore --path}, on file sets that the sink's own code has written. */
class ExploreCommandTest {
  private static final TimeZone ZONE = TimeZone.getDefault();
  private static final Schema INT = Schema.of(Schema.Type.INT);
  private static final Schema TEXT = Schema.nullableOf(Schema.of(Schema.Type.STRING));
  private static final Schema DATE = Schema.of(Schema.LogicalType.DATE);
  private static final Schema STAMP = Schema.of(Schema.LogicalType.TIMESTAMP_MICROS);
  private static final Schema NOTE = record("note", "on", DATE, "text", TEXT);

  @TempDir private Path root;
  private Path folder;
  private String errors;

  @BeforeEach
  void leaveUtc() {
    TimeZone.setDefault(TimeZone.getTimeZone("America/Sao_Paulo"));
    folder = root.resolve("it's a [copy]*;");
  }

  @AfterEach
  void restoreZone() {
    TimeZone.setDefault(ZONE);
  }

  private static Schema record(String name, Object... namesAndTypes) {
    List<Schema.Field> fields = new ArrayList<>();
    for (int i = 0; i < namesAndTypes.length; i += 2) {
      fields.add(Schema.Field.of((String) namesAndTypes[i], (Schema) namesAndTypes[i + 1]));
    }
    return Schema.recordOf(name, fields);
  }

  private static StructuredRecord row(Schema schema, Object... values) {
    StructuredRecord.Builder row = StructuredRecord.builder(schema);
    for (int i = 0; i < values.length; i++) {
      row.set(schema.getFields().get(i).getName(), values[i]);
    }
    return row.build();
  }

  private void write(FileSetFormat format, StructuredRecord... rows) throws IOException {
    Folder files = new LocalFolder(folder);
    FileSetLayout layout =
        new FileSetLayout(
            "events", format, PartitionExpression.parsePeriod("year(on)").orElseThrow());
    FileLoadSpec spec =
        new FileLoadSpec(layout, Compression.SNAPPY, OnExisting.APPEND, "run", Instant.EPOCH, null);
    FileLoad load = new FileLoad(files, spec);
    load.begin();
    try (TaskWriter writer = new TaskWriter(files, spec, "task", "attempt")) {
      for (StructuredRecord row : rows) {
        writer.write(row);
      }
      writer.finish();
    }
    new StagingFolder(files, spec.id()).commitAttempt("attempt", "task");
    load.publish();
  }

  private String explore(int exitCode, String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] all =
        Stream.concat(Stream.of("explore", "--path", folder.toString()), Stream.of(arguments))
            .toArray(String[]::new);
    int code = Main.execute(new PrintWriter(out), new PrintWriter(err), all);
    errors = err.toString();
    assertThat(code).as(errors).isEqualTo(exitCode);
    return out.toString();
  }

  private Path onlyFileOf(String year) throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("year=" + year))) {
      return files.filter(Files::isRegularFile).findFirst().orElseThrow();
    }
  }

  @ParameterizedTest
  @EnumSource
  void showsEveryTypeExactly(FileSetFormat format) throws IOException {
    Schema schema =
        record(
            "all",
            "on",
            DATE,
            "t",
            Schema.of(Schema.LogicalType.TIME_MICROS),
            "t3",
            Schema.of(Schema.LogicalType.TIME_MILLIS),
            "s",
            STAMP,
            "s3",
            Schema.of(Schema.LogicalType.TIMESTAMP_MILLIS),
            "clock",
            Schema.of(Schema.LogicalType.DATETIME),
            "d",
            Schema.decimalOf(38, 38),
            "wide",
            Schema.decimalOf(65, 30),
            "n",
            Schema.of(Schema.Type.LONG),
            "f",
            Schema.of(Schema.Type.FLOAT),
            "nan",
            Schema.of(Schema.Type.DOUBLE),
            "b",
            Schema.of(Schema.Type.BOOLEAN),
            "raw",
            Schema.of(Schema.Type.BYTES),
            "e",
            Schema.enumWith("A", "B"));
    byte[] digits = new BigInteger("-12345678901234567890123456789012345678").toByteArray();
    write(
        format,
        row(
            schema,
            -735160,
            86399999999L,
            1,
            -1500001L,
            -1L,
            "2018-11-04T00:15:00.000001",
            digits,
            digits,
            Long.MIN_VALUE,
            0.1f,
            Double.NaN,
            true,
            new byte[] {0, 'A', '\\', -1},
            "B"));

    assertThat(explore(0, "--format=json", "FROM events"))
        .isEqualToIgnoringNewLines(
            """
        [{"on":"-0043-03-15","t":"23:59:59.999999","t3":"00:00:00.001","s":"1969-12-31T23:59:58.499999Z",
        "s3":"1969-12-31T23:59:59.999Z","clock":"2018-11-04T00:15:00.000001",
        "d":-0.12345678901234567890123456789012345678,"wide":"-12345678.901234567890123456789012345678",
        "n":-9223372036854775808,"f":0.1,"nan":"nan","b":true,"raw":"00415cff","e":"B",
        "year":-43,"month":1,"day":1,"hour":0,"minute":0}]
        """);
  }

  @ParameterizedTest
  @EnumSource
  void restoresNamesInNestedValuesAndFillsInWhatOlderRunsLack(FileSetFormat format)
      throws IOException {
    Schema older = record("stop", "seen at", STAMP);
    Schema newer =
        record("stop", "seen at", STAMP, "größe", Schema.nullableOf(Schema.decimalOf(20, 1)));
    Schema first =
        record(
            "trip",
            "on",
            DATE,
            "Year",
            INT,
            "a\"b",
            Schema.arrayOf(older),
            "by day",
            Schema.mapOf(DATE, INT));
    Schema second =
        record(
            "trip",
            "on",
            DATE,
            "Year",
            INT,
            "a\"b",
            Schema.arrayOf(newer),
            "tags",
            Schema.mapOf(TEXT, DATE));
    write(format, row(first, 0, 7, List.of(row(older, 1L)), Map.of(1, 2)));
    write(
        format,
        row(
            second,
            1,
            8,
            List.of(row(newer, 2L, new BigInteger("12345678901234567891").toByteArray())),
            Map.of("k", 2)));

    assertThat(
            explore(
                    0,
                    "--format=json",
                    "SELECT * EXCLUDE (month, day, hour, minute) FROM EVENTS ORDER BY 1")
                .lines())
        .containsExactly(
            "[",
            """
        {"on":"1970-01-01","Year":7,"a\\"b":[{"seen at":"1970-01-01T00:00:00.000001Z","größe":null}],"by day":{"1970-01-02":2},"tags":null,"partition_year":1970},""",
            """
        {"on":"1970-01-02","Year":8,"a\\"b":[{"seen at":"1970-01-01T00:00:00.000002Z","größe":1234567890123456789.1}],"by day":null,"tags":{"k":"1970-01-03"},"partition_year":1970}""",
            "]");
  }

  @Test
  void tellsNullFromEmptyTextAndKeepsControlsOffTheTerminal() throws IOException {
    write(
        FileSetFormat.PARQUET,
        row(NOTE, 0, null),
        row(NOTE, 1, ""),
        row(NOTE, 2, "a,\"b\"\n\u001b"));
    String query = "SELECT text, \"on\" FROM events ORDER BY 2;";

    assertThat(explore(0, "--format=csv", query))
        .isEqualTo("text,on\n,1970-01-01\n\"\",1970-01-02\n\"a,\"\"b\"\"\n\u001b\",1970-01-03\n");
    assertThat(explore(0, query).lines())
        .containsExactly(
            "text               on",
            "-----------------  ----------",
            "NULL               1970-01-01",
            "                   1970-01-02",
            "a,\"b\"\\u000a\\u001b  1970-01-03",
            "(3 rows)");
  }

  @Test
  void readsOnlyWhatTheManifestsNameAndStopsIfSomeIsMissing() throws IOException {
    write(FileSetFormat.PARQUET, row(NOTE, 0, "a"), row(NOTE, 364, "b"), row(NOTE, 365, "c"));
    Files.copy(onlyFileOf("1970"), onlyFileOf("1970").resolveSibling("part-stray.parquet"));
    Files.delete(onlyFileOf("1971"));

    assertThat(explore(0, "--format=csv").lines().skip(1))
        .containsExactly(
            "it's a [copy]*;,parquet,year(on),year=1970/month=1/day=1/hour=0/minute=0,2,1970-01-01T00:00:00Z,1970-12-31T00:00:00Z");
    String query = "SELECT text FROM \"it's a [copy]*;\" ORDER BY 1";
    assertThat(explore(1, query)).isEmpty();
    assertThat(errors)
        .contains("no files for 1 of its partitions", "year=1971", "--skip-missing-partitions");
    assertThat(explore(0, "--format=csv", "--skip-missing-partitions", query))
        .isEqualTo("text\na\nb\n");
    assertThat(errors)
        .contains("year=1971/month=1/day=1/hour=0/minute=0 was dropped or not copied");
  }

  @ParameterizedTest
  @EnumSource
  void aFileThatWasCutShortIsAnError(FileSetFormat format) throws IOException {
    write(format, row(NOTE, 0, "a"));
    Path file = onlyFileOf("1970");
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 20));

    assertThat(explore(1, "FROM events")).isEmpty();
    assertThat(errors).contains(file.getFileName().toString()).doesNotContain("\tat ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      SELEC 1                           | The query is not valid
      SELECT 1; SELECT 2                | takes one SELECT
      INSTALL avro                      | takes one SELECT
      COPY events TO 'x.csv'            | takes one SELECT
      FROM read_text('pom.xml')         | disabled
      FROM read_avro('x.avro')          | read_avro
      FROM event                        | There is no file set or table 'event'. There are: events
      SELECT nope FROM events           | nope
      SELECT text::INT FROM events      | Could not convert string 'a'
      """)
  void refusesWithOneLineAndNoRows(String query, String problem) throws IOException {
    write(FileSetFormat.PARQUET, row(NOTE, 0, "a"));

    assertThat(explore(1, query)).isEmpty();
    assertThat(errors).startsWith("Error: ").contains(problem).hasLineCount(1);
  }

  @Test
  void printsTheTableAndItsPartitionsForHive() throws IOException {
    Schema schema =
        record(
            "row",
            "on",
            DATE,
            "day",
            STAMP,
            "a b",
            Schema.arrayOf(record("part", "fee", Schema.decimalOf(9, 2))));
    write(FileSetFormat.PARQUET, row(schema, 365, 0L, List.of()));

    assertThat(explore(0, "--hive-ddl", "events"))
        .isEqualTo(
            """
        CREATE EXTERNAL TABLE IF NOT EXISTS `events` (
          `on` DATE,
          `day_` TIMESTAMP,
          `a_x0020_b` ARRAY<STRUCT<`fee`: DECIMAL(9,2)>>
        )
        PARTITIONED BY (`year` INT, `month` INT, `day` INT, `hour` INT, `minute` INT)
        STORED AS PARQUET
        LOCATION 'file://%s/it\\047s a [copy]*\\073';
        ALTER TABLE `events` ADD IF NOT EXISTS PARTITION (`year` = '1971', `month` = '1', `day` = '1', `hour` = '0', `minute` = '0');
        """
                .formatted(root.toRealPath()));
  }

  @Test
  void saysWhatIsWrongWithThePath() throws IOException {
    explore(1);
    assertThat(errors).contains("is not a folder");

    Files.createDirectory(folder);
    explore(1);
    assertThat(errors).contains("has no _isochron folder");
  }
}
