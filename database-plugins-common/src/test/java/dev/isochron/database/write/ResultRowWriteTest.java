package dev.isochron.database.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.H2Database;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.read.ResultRow;
import dev.isochron.database.write.plan.LoadSpec;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Rows go from a read to a load as they are, with no record between. */
class ResultRowWriteTest {
  @AutoClose private final H2Database h2 = new H2Database();

  @ParameterizedTest
  @EnumSource
  void everyValueArrivesExactly(LoadSpec.Mode mode) {
    String columns =
        "(id BIGINT, d DECIMAL(30,10), f DOUBLE PRECISION, s VARCHAR(9), b VARBINARY(2), u UUID, on_day DATE, at_time TIME(9), clock TIMESTAMP(9), stamp TIMESTAMP(9) WITH TIME ZONE)";
    h2.execute("CREATE TABLE a " + columns + "; CREATE TABLE b " + columns);
    h2.execute(
        "INSERT INTO a VALUES (-9223372036854775808, 12345678901234567890.0123456789, 4.9E-324, 'é😀', X'00ff', '123e4567-e89b-12d3-a456-426614174000',"
            + " '1582-10-10', '23:59:59.999999999', '2018-11-04 00:15:00.000000001', '2023-05-06 07:08:09.123456789+05:45'); INSERT INTO a (id) VALUES (2)");

    h2.load(LoadSpec.into(null, "b").mode(mode), h2.read(ReadSpec.table(null, "a")));

    assertThat(h2.query("SELECT * FROM b ORDER BY id"))
        .hasSize(2)
        .isEqualTo(h2.query("SELECT * FROM a ORDER BY id"));
    assertThat(h2.query("SELECT RAWTOHEX(b) FROM b WHERE id < 0")).containsExactly("00ff");
  }

  @Test
  void digitsThatTheTargetCannotKeepStopTheLoad() {
    h2.execute(
        "CREATE TABLE a (id INT, clock TIMESTAMP(9)); INSERT INTO a VALUES (7, '2020-01-01 00:00:00.000000001'); CREATE TABLE b (id INT PRIMARY KEY, clock TIMESTAMP(6))");
    List<ResultRow> rows = h2.read(ReadSpec.table(null, "a"));

    assertThatThrownBy(() -> h2.load(LoadSpec.into(null, "b"), rows))
        .hasMessageContainingAll("column 'CLOCK'", "='7'", ".000000001");
    assertThat(h2.query("SELECT * FROM b")).isEmpty();
  }
}
