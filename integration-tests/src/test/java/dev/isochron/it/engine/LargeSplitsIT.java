package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.cli.cdap.Pause;
import dev.isochron.database.connect.login.Isolation;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.read.Split;
import dev.isochron.database.read.SplitEnumerator;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Splits of tables that are large enough to be sampled, and the snapshot that they share. */
@Tag("large")
class LargeSplitsIT {
  private final TestServer postgres = Product.POSTGRESQL.server();

  private static List<Integer> sizes(TestServer server, ReadSpec spec) {
    return new Engine(server).readSplits(spec).stream().map(List::size).toList();
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "POSTGRESQL"})
  void skewedKeysGiveEvenSplitsAndTheirNumberFollowsTheSize(Product product) {
    TestServer server = product.server();
    String table = server.table("id BIGINT PRIMARY KEY");
    // 99% of the rows are in 1% of the range.
    server.execute(
        "INSERT INTO "
            + table
            + " SELECT CASE WHEN n < 108900 THEN n ELSE (n - 108800) * 10000 END FROM "
            + server.numbers(110_000));

    List<Integer> sizes = sizes(server, ReadSpec.table(null, table).numSplits(8));
    assertThat(sizes).hasSize(8).allMatch(rows -> rows <= 110_000 / 4);
    assertThat(sizes.stream().mapToInt(rows -> rows).sum()).isEqualTo(110_000);

    assertThat(sizes(server, ReadSpec.table(null, table))).hasSize(server == postgres ? 2 : 1);
    assertThat(sizes(server, ReadSpec.table(null, table).consistency(ReadSpec.Consistency.NEVER)))
        .hasSize(2);
    assertThat(sizes(server, ReadSpec.query("SELECT * FROM " + table))).hasSize(1);
  }

  @Test
  void aKeyThatSortsInOneOrderAndComparesInAnotherLosesNoRow() {
    TestServer mysql = Product.MYSQL.server();
    String table =
        mysql.table("k ENUM('m', 'z', 'a', 'n', 'b')", "'m'", "'z'", "'a'", "'n'", "'b'");

    assertThat(
            new Engine(mysql)
                .read(
                    ReadSpec.table(null, table)
                        .splitBy("k")
                        .consistency(ReadSpec.Consistency.NEVER)
                        .numSplits(5),
                    "k"))
        .containsExactlyInAnyOrder("a", "b", "m", "n", "z");
  }

  @Test
  void aSplitByThatWasNeverInUseDoesNotStopAReadThatSetsNoCount() {
    assertThat(sizes(postgres, ReadSpec.query("SELECT 1 AS v WHERE $CONDITIONS").splitBy("gone")))
        .containsExactly(1);
  }

  @Test
  void aSnapshotOutlivesADeleteAndGivesWayToATruncateWithoutLosingRowsInSilence() {
    String table = postgres.table("id int PRIMARY KEY", "1", "2");
    Engine engine = new Engine(postgres);
    ReadPlan plan = engine.plan(ReadSpec.table(null, table).numSplits(2));
    try (Database database = engine.open();
        SplitEnumerator enumerator = new SplitEnumerator(plan, engine.pool())) {
      List<Split> splits = enumerator.splits(database);
      database.close();
      postgres.execute("DELETE FROM " + table);
      assertThat(engine.rowsOf(engine.open(), plan, splits.get(0))).hasSize(1);

      CompletableFuture<Void> truncate =
          CompletableFuture.runAsync(
              () -> truncate(engine, table), task -> new Thread(task).start());
      assertThat(
              Pause.until(
                  () ->
                      postgres.count(
                              "pg_locks WHERE NOT granted AND relation = '" + table + "'::regclass")
                          > 0,
                  Duration.ofMinutes(1)))
          .as("a session waits for the lock")
          .isTrue();

      assertThatThrownBy(() -> engine.rowsOf(engine.open(), plan, splits.get(1)))
          .hasMessageContaining("Could not join the snapshot");
      truncate.join();
    }
  }

  @Test
  void serializableSplitsShareASnapshotToo() {
    Engine engine =
        new Engine(
            postgres
                .connectionSpec()
                .isolation(Isolation.TRANSACTION_SERIALIZABLE)
                .through(postgres.driverClass()));
    ReadSpec spec =
        ReadSpec.table(null, postgres.table("id int PRIMARY KEY", "1", "2"))
            .numSplits(2)
            .consistency(ReadSpec.Consistency.ALWAYS);

    assertThat(engine.readSplits(spec)).map(List::size).containsExactly(1, 1);
  }

  @Test
  void aCompositeKeyIsSplitOnTheColumnThatBalances() {
    String table = postgres.table("tenant int, id int, PRIMARY KEY (tenant, id)");
    postgres.execute(
        "INSERT INTO "
            + table
            + " SELECT CASE WHEN n < 396 THEN 1 ELSE n END, n FROM "
            + postgres.numbers(400));

    assertThat(sizes(postgres, ReadSpec.table(null, table).numSplits(8)))
        .containsExactly(50, 50, 50, 50, 50, 50, 50, 50);
  }

  private static void truncate(Engine engine, String table) {
    try (Database database = engine.open()) {
      database.execute("TRUNCATE " + table);
      database.session().commit();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
