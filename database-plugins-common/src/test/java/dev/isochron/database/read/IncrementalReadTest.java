package dev.isochron.database.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.H2Database;
import dev.isochron.database.dialect.Database;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IncrementalReadTest {
  @AutoClose private final H2Database h2 = new H2Database();

  private final ReadSpec spec = ReadSpec.table(null, "t").incrementalColumn("k");

  @BeforeEach
  void createTable() {
    h2.execute(
        "CREATE TABLE t (id INT PRIMARY KEY, k BIGINT); INSERT INTO t VALUES (1, 10), (2, 20)");
  }

  /** The ids that a sink that appends would get. */
  private List<Object> newIds() {
    return h2.read(spec).stream()
        .filter(row -> row.history().isFor(false))
        .map(row -> row.get(0))
        .toList();
  }

  @Test
  void eachRunReadsOnlyWhatIsNew() {
    assertThat(newIds()).containsExactlyInAnyOrder(1L, 2L);
    assertThat(h2.watermark()).isEqualTo("20");
    assertThat(newIds()).isEmpty();

    h2.execute("INSERT INTO t VALUES (3, 21), (4, NULL)");

    assertThat(newIds()).containsExactlyInAnyOrder(3L, 4L);
    assertThat(h2.watermark()).isEqualTo("21");
  }

  @Test
  void aLateRowAtTheWatermarkArrivesOnce() {
    newIds();
    h2.execute("INSERT INTO t VALUES (3, 20)");

    assertThat(newIds()).containsExactly(3L);
    assertThat(newIds()).isEmpty();
  }

  @Test
  void aLookbackFindsALateRowBelowTheWatermark() {
    spec.incrementalLookback("15");
    newIds();
    h2.execute("INSERT INTO t VALUES (3, 6)");

    assertThat(newIds()).containsExactly(3L);
  }

  @Test
  void aRowOfAnOpenTransactionIsNotPassedOver() throws SQLException {
    newIds();
    try (Database writer = h2.open()) {
      writer.execute("INSERT INTO t VALUES (3, 30)");
      h2.execute("INSERT INTO t VALUES (4, 40)");
      List<Object> ids = new ArrayList<>(newIds());
      assertThat(ids).doesNotContain(3L);

      writer.session().commit();
      ids.addAll(newIds());

      assertThat(ids).containsExactlyInAnyOrder(3L, 4L);
    }
  }

  @Test
  void aGivenStartTakesThePlaceOfAWatermark() {
    spec.incrementalAfter("10");

    assertThat(newIds()).containsExactly(2L);
  }
}
