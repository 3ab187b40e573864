package dev.isochron.dataset.read;

import static dev.isochron.dataset.Rows.DATE;
import static dev.isochron.dataset.Rows.INT;
import static dev.isochron.dataset.Rows.LONG;
import static dev.isochron.dataset.Rows.STAMP;
import static dev.isochron.dataset.Rows.STRING;
import static dev.isochron.dataset.Rows.micros;
import static dev.isochron.dataset.Rows.record;
import static dev.isochron.dataset.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.dataset.TestFileSet;
import dev.isochron.dataset.format.FileSetFormat;
import dev.isochron.dataset.store.OnExisting;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FileScanTest {
  private static final Schema EVENT = record("event", "id", INT, "at", STAMP);
  private static final Schema ID = record("id", "id", INT);

  @TempDir Path folder;

  private static StructuredRecord event(int id, String at) {
    return row(EVENT, id, micros(at));
  }

  private static TimeRange range(String from, String to) {
    return new TimeRange(Instant.parse(from), Instant.parse(to));
  }

  @ParameterizedTest
  @EnumSource
  void aRangeIsExactAndOpensNoOtherFile(FileSetFormat format) throws IOException {
    TestFileSet fileSet = TestFileSet.in(folder, format, "day(at)");
    fileSet.write(
        OnExisting.FAIL,
        event(1, "2024-03-09T23:59:59.999999Z"),
        event(2, "2024-03-10T12:00:00Z"),
        event(3, "2024-03-10T12:00:00.000001Z"),
        event(4, "2024-03-11T00:00:00Z"),
        event(5, "2024-03-12T05:59:59.999999Z"),
        event(6, "2024-03-12T06:00:00Z"),
        event(7, "2024-03-13T00:00:00Z"));
    fileSet.folder().delete("year=2024/month=3/day=9");
    fileSet.folder().delete("year=2024/month=3/day=13");

    assertThat(fileSet.read(range("2024-03-10T12:00:00.000000001Z", "2024-03-12T06:00:00Z"), ID))
        .containsExactly("(id=3)", "(id=4)", "(id=5)");
    assertThat(fileSet.read(range("2024-03-11T00:00:00Z", "2024-03-11T00:00:00Z"), ID)).isEmpty();
  }

  @Test
  void aRowOfARunHasTheRunsTime() throws IOException {
    TestFileSet fileSet = TestFileSet.in(folder, FileSetFormat.PARQUET, "");
    fileSet.write(OnExisting.FAIL, event(1, "1999-01-01T00:00:00Z"));

    assertThat(fileSet.read(range("2018-02-18T02:20:30Z", "2018-02-18T02:20:31Z"), ID))
        .containsExactly("(id=1)");
    assertThat(fileSet.read(range("1990-01-01T00:00:00Z", "2018-02-18T02:20:30Z"), ID)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void olderPartitionsReadUnderANewerSchema(FileSetFormat format) throws IOException {
    Schema oldPlace = record("place", "city", STRING);
    Schema newPlace = record("place", "zip", Schema.nullableOf(INT), "city", STRING);
    Schema older = record("event", "on", DATE, "gone", INT, "home", oldPlace, "work", oldPlace);
    Schema newer = record("event", "note", Schema.nullableOf(STRING), "on", DATE, "home", newPlace);
    TestFileSet fileSet = TestFileSet.in(folder, format, "year(on)");
    fileSet.write(
        OnExisting.FAIL, row(older, 0, 7, row(oldPlace, "Porto"), row(oldPlace, "Braga")));
    fileSet.write(OnExisting.FAIL, row(newer, "new", 365, row(newPlace, 1000, "Lisboa")));

    assertThat(fileSet.read(TimeRange.ALL, newer))
        .containsExactly(
            "(note=null on=0 home=(zip=null city=Porto))",
            "(note=new on=365 home=(zip=1000 city=Lisboa))");
    assertThat(fileSet.read())
        .containsExactly(
            "(on=0 gone=7 home=(city=Porto zip=null) work=(city=Braga) note=null)",
            "(on=365 gone=null home=(city=Lisboa zip=1000) work=null note=new)");
    assertThat(fileSet.read(TimeRange.ALL, record("only", "note", Schema.nullableOf(STRING))))
        .containsExactly("(note=null)", "(note=new)");
    assertThatThrownBy(() -> fileSet.read(TimeRange.ALL, older))
        .hasMessageContaining("field 'gone' is missing from a partition");
  }

  @Test
  void aSavedSchemaConvertsExactlyOrStops() throws IOException {
    TestFileSet fileSet = TestFileSet.in(folder, FileSetFormat.PARQUET, "month(at)");
    fileSet.write(OnExisting.FAIL, event(1, "1969-12-31T23:59:58.499999Z"));

    assertThat(fileSet.read(TimeRange.ALL, record("r", "at", STRING, "id", LONG)))
        .containsExactly("(at=1969-12-31T23:59:58.499999Z id=1)");
    assertThatThrownBy(
            () ->
                fileSet.read(
                    TimeRange.ALL,
                    record("r", "at", Schema.of(Schema.LogicalType.TIMESTAMP_MILLIS))))
        .hasMessageContaining(
            "field 'at': the value '1969-12-31T23:59:58.499999Z' has more than the 3 digits");
    assertThatThrownBy(() -> fileSet.read(TimeRange.ALL, record("r", "id", DATE)))
        .hasMessageContaining("field 'id' is stored as int, which cannot be read as date");
  }

  /** The files are as the first release wrote them. Never write them anew. */
  @ParameterizedTest
  @EnumSource
  void readsVersionOne(FileSetFormat format) throws IOException {
    TestFileSet fileSet =
        TestFileSet.in(Path.of("src/test/resources/version-1", format.label()), format, "");

    assertThat(fileSet.read())
        .containsExactly(
            "(day=-141432 a b=2018-11-04T00:15:00.000001 at=-1500001 tags=[1:36672345678] note=null)",
            "(day=19792 a b=null at=1710037800123456 tags=[] note=replaced)");
  }
}
