package dev.isochron.database.write;

import static dev.isochron.database.H2Database.pair;
import static dev.isochron.database.H2Database.pairs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.H2Database;
import dev.isochron.database.row.Row;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.publish.RowCounts;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RejectsTest {
  @AutoClose private final H2Database h2 = new H2Database();

  private static final List<Row> ONE_TOO_LONG =
      List.of(pair(1, "ok"), pair(2, "long"), pair(3, null));

  @BeforeEach
  void createTable() {
    h2.execute("CREATE TABLE t (id INT PRIMARY KEY CHECK (id <> 13), v VARCHAR(3))");
  }

  private static LoadSpec rejecting(LoadSpec.Mode mode) {
    return LoadSpec.into(null, "t").mode(mode).rejectTable("rejects");
  }

  @ParameterizedTest
  @EnumSource
  void withNoRejectTableAnUnfitValueStopsTheLoad(LoadSpec.Mode mode) {
    assertThatThrownBy(() -> h2.load(LoadSpec.into(null, "t").mode(mode), ONE_TOO_LONG))
        .hasMessageContainingAll("column 'V'", "='2'", "longer than 3");

    assertThat(h2.query("SELECT id FROM t")).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void anUnfitValueIsRejectedOnceThoughItsTaskRunsTwice(LoadSpec.Mode mode) {
    WritePlan plan = h2.prepare(rejecting(mode));
    try (Load load = h2.begin(plan)) {
      RowCounts counts = h2.runTask(plan, 0, 0, ONE_TOO_LONG);
      assertThat(List.of(counts.written(), counts.rejected())).containsExactly(2L, 1L);
      h2.runTask(plan, 0, 1, ONE_TOO_LONG);
      load.commit();
    }

    assertThat(h2.query("SELECT * FROM t ORDER BY id")).containsExactly("1|ok", "3|null");
    assertThat(h2.query("SELECT run_id, stage_name, column_name, record_json FROM rejects"))
        .containsExactly("run-1|sink|V|{\"id\":2,\"v\":\"long\"}");
  }

  @Test
  void aDirectLoadRejectsTheRowThatTheDatabaseRefuses() {
    h2.load(rejecting(LoadSpec.Mode.DIRECT), pairs(12, 15));

    assertThat(h2.query("SELECT id FROM t ORDER BY id")).containsExactly("12", "14");
    assertThat(h2.query("SELECT record_json FROM rejects"))
        .containsExactly("{\"id\":13,\"v\":\"v\"}");
  }

  @ParameterizedTest
  @EnumSource
  void theLimitCountsTheRejectsOfAllTasks(LoadSpec.Mode mode) {
    assertThatThrownBy(
            () -> h2.load(rejecting(mode).maxRejects(1), ONE_TOO_LONG, List.of(pair(4, "long"))))
        .hasMessageContaining("More than 1 rows");
  }
}
