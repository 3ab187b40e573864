package dev.isochron.dataset.write;

import static dev.isochron.dataset.Rows.DATE;
import static dev.isochron.dataset.Rows.INT;
import static dev.isochron.dataset.Rows.STRING;
import static dev.isochron.dataset.Rows.record;
import static dev.isochron.dataset.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.dataset.TestFileSet;
import dev.isochron.dataset.format.FileSetFormat;
import dev.isochron.dataset.read.TimeRange;
import dev.isochron.dataset.store.OnExisting;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskWriterTest {
  @TempDir Path folder;

  // spotless:off
  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      minute(v) | timestamp-micros | -1                   | year=1969/month=12/day=31/hour=23/minute=59
      hour(v)   | timestamp-micros | 1518916800000000     | year=2018/month=2/day=18/hour=1/minute=0
      hour(v)   | timestamp-millis | 1518920400000        | year=2018/month=2/day=18/hour=2/minute=0
      day(v)    | datetime         | 2018-11-04T00:15     | year=2018/month=11/day=4/hour=0/minute=0
      day(v)    | date             | -141432              | year=1582/month=10/day=10/hour=0/minute=0
      month(v)  | date             | -735160              | year=-43/month=3/day=1/hour=0/minute=0
      year(v)   | datetime         | 9999-12-31T23:59:59  | year=9999/month=1/day=1/hour=0/minute=0
      ''        | date             | 0                    | year=2018/month=2/day=18/hour=2/minute=20
      """)
  // spotless:on
  void partitionsInUtc(String partitionBy, String type, String value, String path)
      throws IOException {
    TestFileSet fileSet = TestFileSet.in(folder, FileSetFormat.AVRO, partitionBy);
    Schema schema = record("r", "v", Schema.of(Schema.LogicalType.fromToken(type)));

    fileSet.write(
        OnExisting.FAIL,
        row(schema, type.equals("datetime") ? value : (Object) Long.valueOf(value)));

    assertThat(fileSet.visibleFiles()).singleElement().asString().startsWith(path + "/part-");
  }

  @Test
  void aNullBelongsToNoPartition() throws IOException {
    TestFileSet fileSet = TestFileSet.in(folder, FileSetFormat.PARQUET, "day(on)");
    Schema schema = record("r", "on", Schema.nullableOf(DATE));

    assertThatThrownBy(
            () -> fileSet.write(OnExisting.FAIL, row(schema, 1), row(schema, (Object) null)))
        .hasMessageStartingWith(
            "Dataset 'events', field 'on': the value NULL belongs to no partition.");
    assertThat(fileSet.visibleFiles()).isEmpty();
  }

  @Test
  void recordsOfSeveralSchemasGetFilesOfTheirOwn() throws IOException {
    TestFileSet fileSet = TestFileSet.in(folder, FileSetFormat.PARQUET, "day(on)");
    Schema narrow = record("r", "on", DATE);
    Schema wide = record("r", "on", DATE, "n", INT);

    fileSet.write(
        OnExisting.FAIL,
        row(narrow, 0),
        row(wide, 0, 1),
        row(narrow, 1),
        row(wide, 2, 2),
        row(narrow, 2),
        row(wide, 2, 3));

    assertThat(fileSet.read())
        .containsExactlyInAnyOrder(
            "(on=0 n=null)",
            "(on=0 n=1)",
            "(on=1 n=null)",
            "(on=2 n=2)",
            "(on=2 n=null)",
            "(on=2 n=3)");
    assertThat(fileSet.visibleFiles()).hasSize(5);
  }

  @Test
  void thousandsOfPartitionsInNoOrderNeedLittleHeapAndOneFileEach(@TempDir Path temporary)
      throws Exception {
    Path log = folder.resolve("_log");
    Process load =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx96m",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                ScatteredLoad.class.getName(),
                folder.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();

    assertThat(load.waitFor()).as(Files.readString(log)).isZero();
    TestFileSet fileSet = TestFileSet.in(folder, FileSetFormat.PARQUET, "");
    assertThat(fileSet.contents().partitions()).hasSize(2000);
    assertThat(fileSet.contents().files())
        .hasSize(2000)
        .allMatch(file -> file.statistics().rows() == 100);
    assertThat(
            fileSet.read(
                new TimeRange(
                    Instant.parse("1975-01-01T00:00:00Z"), Instant.parse("1975-01-02T00:00:00Z")),
                record("r", "id", INT)))
        .containsExactlyElementsOf(
            IntStream.range(0, 100)
                .mapToObj(round -> "(id=" + (round * 2000 + 1826) + ")")
                .toList());
    assertThat(temporary).isEmptyDirectory();
  }

  /** 200 MB of rows, each in another partition than the one before. */
  static final class ScatteredLoad {
    public static void main(String[] args) throws IOException {
      Schema schema = record("r", "id", INT, "on", DATE, "text", STRING);
      TestFileSet fileSet = TestFileSet.in(Path.of(args[0]), FileSetFormat.PARQUET, "day(on)");
      Stream<StructuredRecord> rows =
          IntStream.range(0, 200_000)
              .mapToObj(id -> row(schema, id, id % 2000, id + "x".repeat(1000)));
      fileSet.stage(fileSet.spec(OnExisting.FAIL), rows::iterator).publish();
    }
  }
}
