package dev.isochron.database.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.H2Database;
import dev.isochron.database.table.NoSuchTableException;
import dev.isochron.values.Field;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadTest {
  @AutoClose private final H2Database h2 = new H2Database();

  @Test
  void valuesArriveAsTheirKinds() {
    h2.execute(
        "CREATE TABLE t AS SELECT 7 AS n, CAST(1.50 AS DECIMAL(5,2)) AS d, DATE '1582-10-10' AS on_day, TIMESTAMP '2018-11-04 00:15:00.000000001' AS clock, CAST(NULL AS VARCHAR) AS nothing");

    ResultRow row = h2.read(ReadSpec.table(null, "t")).get(0);

    assertThat(row.fields())
        .map(Field::name)
        .containsExactly("N", "D", "ON_DAY", "CLOCK", "NOTHING");
    assertThat(IntStream.range(0, 5).mapToObj(row::get))
        .containsExactly(
            7L,
            new BigDecimal("1.50"),
            LocalDate.of(1582, 10, 10),
            LocalDateTime.of(2018, 11, 4, 0, 15, 0, 1),
            null);
  }

  @Test
  void anUnknownTypeIsAnErrorUnlessTheFieldsLeaveItOut() {
    h2.execute("CREATE TABLE t (id INT, tags INT ARRAY); INSERT INTO t VALUES (1, ARRAY[1])");

    assertThatThrownBy(() -> h2.read(ReadSpec.table(null, "t")))
        .hasMessageContainingAll("'TAGS'", "unknown type", "Cast it");
    assertThat(h2.read(ReadSpec.table(null, "t").fields(new FieldSelection(List.of("id")))))
        .map(row -> row.get(0))
        .containsExactly(1L);
  }

  @Test
  void aMissingTableIsNamed() {
    assertThatThrownBy(() -> h2.read(ReadSpec.table(null, "absent")))
        .isInstanceOf(NoSuchTableException.class)
        .hasMessageContaining("absent");
  }

  @Test
  void aTableIsSplitEvenlyOnItsKey() {
    h2.execute("CREATE TABLE t (id INT PRIMARY KEY) AS SELECT x FROM SYSTEM_RANGE(1, 400)");

    List<List<ResultRow>> splits = h2.readSplits(ReadSpec.table(null, "t").numSplits(4));

    assertThat(splits).hasSize(4).allSatisfy(split -> assertThat(split).hasSizeBetween(90, 110));
    assertThat(splits.stream().flatMap(List::stream).map(row -> row.get(0)))
        .doesNotHaveDuplicates()
        .hasSize(400);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 16})
  void splitsReadEachRowOnceWithNullAndExtremeKeys(int count) {
    h2.execute(
        "CREATE TABLE t (id INT, k BIGINT); INSERT INTO t VALUES (1, -9223372036854775808), (2, 0), (3, 9223372036854775807), (4, NULL)");
    ReadSpec spec =
        ReadSpec.query("SELECT id, k FROM t WHERE $CONDITIONS")
            .splitBy("k")
            .numSplits(count)
            .consistency(ReadSpec.Consistency.NEVER);

    List<List<ResultRow>> splits = h2.readSplits(spec);

    assertThat(splits).hasSizeGreaterThan(1);
    assertThat(splits.stream().flatMap(List::stream).map(row -> row.get(0)))
        .containsExactlyInAnyOrder(1L, 2L, 3L, 4L);
  }

  @Test
  void aConsistentReadIsOneSplitWhereNoSnapshotCanBeShared() {
    h2.execute("CREATE TABLE t (id INT PRIMARY KEY) AS SELECT x FROM SYSTEM_RANGE(1, 400)");
    ReadSpec spec = ReadSpec.table(null, "t").numSplits(4).consistency(ReadSpec.Consistency.ALWAYS);

    assertThat(h2.readSplits(spec)).map(List::size).containsExactly(400);
  }
}
