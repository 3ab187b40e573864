package dev.isochron.it.conformance;

import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.LONG;
import static dev.isochron.it.engine.Fields.STRING;
import static dev.isochron.it.engine.Fields.row;
import static dev.isochron.it.engine.Fields.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.read.Split;
import dev.isochron.database.read.SplitEnumerator;
import dev.isochron.database.read.incremental.Watermark;
import dev.isochron.database.stage.record.RecordSchema;
import dev.isochron.it.engine.Engine;
import dev.isochron.it.servers.Product;
import dev.isochron.support.source.SourceRecord;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class IncrementalIT extends Scenarios {
  private static List<Integer> ids(List<List<SourceRecord>> splits) {
    return splits.stream()
        .flatMap(List::stream)
        .map(row -> row.record().<Integer>get("id"))
        .sorted()
        .toList();
  }

  /** With a lookback of zero where the server needs one. */
  private ReadSpec byK(ReadSpec spec) {
    spec.fields(new RecordSchema(schema("id", INT))).incrementalColumn("k");
    return showsOpenTransactions() ? spec : spec.incrementalLookback("0");
  }

  private boolean showsOpenTransactions() {
    return !List.of(Product.ORACLE, Product.REDSHIFT, Product.BIGQUERY, Product.SPANNER)
        .contains(product);
  }

  private void insert(String table, int id, String stamp) {
    engine.write(engine.into(table), List.of(row(schema("id", INT, "k", STRING), id, stamp + "Z")));
  }

  private void insert(String table, int id, Long k) {
    engine.write(engine.into(table), List.of(row(schema("id", INT, "k", LONG), id, k)));
  }

  @Test
  void eachRunReadsWhatIsNewEvenIfItsValueIsNull() {
    String table = server.table("id INT PRIMARY KEY, k BIGINT", "1, 10", "2, 20", "3, NULL");
    ReadSpec spec = byK(ReadSpec.table(null, table));
    assertThat(ids(engine.readSplits(spec))).containsExactly(1, 2, 3);
    assertThat(ids(engine.readOn(spec))).isEmpty();
    assertThat(engine.mark()).isEqualTo("20");
    insert(table, 4, 21L);
    insert(table, 5, (Long) null);
    assertThat(ids(engine.readOn(spec))).containsExactly(4, 5);
    assertThat(engine.mark()).isEqualTo("21");
  }

  @Test
  void anEmptyTableLeavesAWatermarkThatSkipsNothing() {
    String table = server.table("id INT PRIMARY KEY, k BIGINT");
    ReadSpec spec = byK(ReadSpec.table(null, table));
    assertThat(ids(engine.readSplits(spec))).isEmpty();
    insert(table, 1, Long.MIN_VALUE);
    assertThat(ids(engine.readOn(spec))).containsExactly(1);
    assertThat(ids(engine.readOn(spec.incrementalLookback("5")))).isEmpty();
  }

  @Test
  void aRowThatEqualsTheWatermarkArrivesAndNoRowComesTwice() {
    String table = server.table("id INT PRIMARY KEY, k TIMESTAMP(6)", "1, '2024-03-01 10:00:00'");
    ReadSpec spec = byK(ReadSpec.table(null, table));
    assertThat(ids(engine.readSplits(spec))).containsExactly(1);
    insert(table, 2, "2024-03-01T10:00:00");
    insert(table, 3, "2024-03-01T10:00:01");

    assertThat(ids(engine.readOn(spec))).containsExactly(2, 3);
    assertThat(ids(engine.readOn(spec))).isEmpty();
  }

  @Test
  void rowsWithNoKeyAreCountedSoThatATwinOfOneArrives() {
    String table = server.table("id INT, k BIGINT", "1, 10", "1, 10");
    ReadSpec spec = byK(ReadSpec.table(null, table));
    assertThat(ids(engine.readSplits(spec))).containsExactly(1, 1);
    insert(table, 1, 10L);

    assertThat(ids(engine.readOn(spec))).containsExactly(1);
    assertThat(ids(engine.readOn(spec))).isEmpty();
  }

  @Test
  void aRowThatChangesAtTheWatermarkGoesOnlyToSinksThatUpsert() {
    String table = server.table("id INT PRIMARY KEY, k BIGINT, v INT", "1, 10, 0", "2, 10, 0");
    ReadSpec spec =
        byK(ReadSpec.table(null, table)).fields(new RecordSchema(schema("id", INT, "v", INT)));
    Engine upserting = new Engine(server).takingRepeats();
    engine.readSplits(spec);
    upserting.readSplits(spec);
    server.execute("UPDATE " + table + " SET v = 1 WHERE id = 2");

    assertThat(ids(engine.readOn(spec))).isEmpty();
    assertThat(ids(upserting.readOn(spec))).containsExactly(2);
  }

  @Test
  void rowsWithNoKeyThatMayHaveChangedStopAnAppendingLoad() {
    String table = server.table("id INT, k BIGINT", "1, 10");
    ReadSpec spec = byK(ReadSpec.table(null, table)).incrementalLookback("1");
    engine.readSplits(spec);
    server.execute("UPDATE " + table + " SET id = 2 WHERE id = 1");

    assertThatThrownBy(() -> engine.readOn(spec))
        .hasMessageContainingAll("no primary key", "upsert", "incrementalLookback=0");
    assertThat(ids(engine.takingRepeats().readOn(spec))).containsExactly(2);
  }

  @Test
  void aLookbackFindsALateRowAndRepeatsNone() {
    String table = server.table("id INT PRIMARY KEY, k BIGINT", "1, 10", "2, 20");
    ReadSpec spec = byK(ReadSpec.table(null, table)).incrementalLookback("15");
    engine.readSplits(spec);
    insert(table, 3, 6L);

    assertThat(ids(engine.readOn(spec))).containsExactly(3);
  }

  @Test
  void aWatermarkOfTheFirstReleaseGoesOnWithNoRowRepeated() {
    String table =
        server.table("id INT PRIMARY KEY, k BIGINT", "1, 10", "2, 20", "3, NULL", "4, 30");
    ReadSpec spec = byK(ReadSpec.table(null, table));

    assertThat(ids(engine.at(new Watermark("20")).readOn(spec))).containsExactly(4);
    assertThat(ids(engine.readOn(spec))).isEmpty();
    assertThat(ids(engine.at(new Watermark("20")).readOn(spec.incrementalLookback("15"))))
        .containsExactly(4);
    assertThat(ids(engine.readOn(spec))).isEmpty();
  }

  @Test
  void aValueInTheFutureHidesNoLaterRow() {
    String table = server.table("id INT PRIMARY KEY, k TIMESTAMP(6)", "1, '2038-01-02 00:00:00'");
    ReadSpec spec = byK(ReadSpec.table(null, table));
    engine.readSplits(spec);
    insert(table, 2, "2038-01-01T00:00:00");

    assertThat(ids(engine.readOn(spec))).containsExactly(2);
  }

  @Test
  void keysThatStartAgainStopTheRun() {
    String table = server.table("k BIGINT PRIMARY KEY, id INT", "5000, 1");
    ReadSpec spec = byK(ReadSpec.table(null, table)).incrementalLookback("0");
    engine.readSplits(spec);
    server.execute("DELETE FROM " + table + " WHERE id = 1");
    insert(table, 2, 1L);

    assertThatThrownBy(() -> engine.readOn(spec))
        .hasMessageContainingAll("started again", "incrementalAfter");
  }

  @Test
  void aServerThatHidesItsTransactionsNeedsALookback() {
    assumeFalse(showsOpenTransactions(), "shows its open transactions");
    ReadSpec spec =
        ReadSpec.table(null, server.table("id INT PRIMARY KEY, k BIGINT")).incrementalColumn("k");

    assertThat(faultOf(() -> engine.plan(spec))).containsExactly("incrementalLookback");
  }

  @Test
  void aRowThatComesAfterTheBoundWasFixedWaitsForTheNextRun() {
    String table = server.table("id INT PRIMARY KEY, k BIGINT", "1, 10");
    ReadPlan plan = engine.plan(byK(ReadSpec.table(null, table)));
    try (Database database = engine.open();
        SplitEnumerator enumerator = new SplitEnumerator(plan, engine.pool())) {
      Split split = enumerator.splits(database).get(0);
      insert(table, 2, 11L);
      assertThat(ids(List.of(engine.rowsOf(engine.open(), plan, split)))).containsExactly(1);
      assertThat(enumerator.nextWatermark().flatMap(Watermark::value)).contains("10");
    }
  }

  @Test
  void aWatermarkKeepsEveryDigitInAnyZone() {
    String table =
        server.table(
            "id INT PRIMARY KEY, k TIMESTAMP(6)",
            "1, '2018-11-04 00:15:00.000001'",
            "2, '2018-11-04 00:15:00.000002'",
            "3, '2018-11-04 00:15:00.000003'");
    Zones.in(
        "America/Sao_Paulo",
        () -> {
          assertThat(
                  ids(
                      engine.readSplits(
                          byK(ReadSpec.table(null, table))
                              .incrementalAfter("2018-11-04T00:15:00.000001"))))
              .containsExactly(2, 3);
          assertThat(engine.mark()).matches("2018-11-04T00:15:00.000003Z?");
          assertThat(ids(engine.readOn(byK(ReadSpec.table(null, table))))).isEmpty();
          assertThat(
                  ids(
                      engine
                          .at(new Watermark(engine.mark()))
                          .takingRepeats()
                          .readOn(
                              byK(ReadSpec.table(null, table)).incrementalLookback("PT0.000002S"))))
              .containsExactly(2, 3);
        });
  }

  @Test
  void aLookbackOnDatesReachesAWholeDayAndNeverMovesTheWatermarkBack() {
    String table = server.table("id INT PRIMARY KEY, k DATE", "1, '2024-02-28'", "2, '2024-02-29'");
    ReadSpec spec = byK(ReadSpec.table(null, table)).incrementalAfter("2024-03-01");
    assertThat(ids(engine.readSplits(spec.incrementalLookback("PT25H")))).containsExactly(2);
    assertThat(engine.mark()).startsWith("2024-03-01");
  }

  @Test
  void theWindowGoesAroundAQueryAndItsSplits() {
    String table =
        server.table("id INT PRIMARY KEY, j INT", "1, 10", "2, 20", "3, 30", "4, 40", "5, 50");
    for (String end : List.of("", " WHERE $CONDITIONS")) {
      ReadSpec spec =
          byK(ReadSpec.query("SELECT id, j + 1 AS k FROM " + table + end)).incrementalAfter("11");
      assertThat(
              engine.readSplits(
                  spec.splitBy("id").numSplits(2).consistency(ReadSpec.Consistency.NEVER)))
          .map(split -> ids(List.of(split)))
          .containsExactly(List.of(2, 3), List.of(4, 5));
      assertThat(engine.mark()).isEqualTo("51");
    }
  }

  @Test
  void boundsMayDivideTheNewRowsAndMayNotLeaveOneOut() {
    String table = server.table("id INT PRIMARY KEY, k BIGINT", "1, 10", "2, 20", "3, 30");
    ReadSpec spec =
        byK(ReadSpec.query("SELECT * FROM " + table + " WHERE $CONDITIONS"))
            .splitBy("id")
            .numSplits(2)
            .incrementalAfter("10");

    assertThat(ids(engine.readSplits(spec.boundingQuery("SELECT 2, 3")))).containsExactly(2, 3);
    assertThat(faultOf(() -> engine.readSplits(spec.boundingQuery("SELECT 1, 2"))))
        .containsExactly("boundingQuery");
  }

  @Test
  void pointsAtThePropertyThatIsWrong() {
    String table = server.table("id INT, k TIMESTAMP(6), s VARCHAR(9)");
    Function<UnaryOperator<ReadSpec>, List<String>> faultWith =
        change -> faultOf(() -> engine.plan(change.apply(byK(ReadSpec.table(null, table)))));
    assertThat(faultWith.apply(spec -> spec.incrementalColumn("nowhere")))
        .containsExactly("incrementalColumn");
    assertThat(faultWith.apply(spec -> spec.incrementalColumn("s")))
        .containsExactly("incrementalColumn");
    assertThat(faultWith.apply(spec -> spec.incrementalAfter("yesterday")))
        .containsExactly("incrementalAfter");
    assertThat(faultWith.apply(spec -> spec.incrementalLookback("15")))
        .containsExactly("incrementalLookback");
    assertThat(faultWith.apply(spec -> spec.incrementalLookback("-PT1H")))
        .containsExactly("incrementalLookback");
  }
}
