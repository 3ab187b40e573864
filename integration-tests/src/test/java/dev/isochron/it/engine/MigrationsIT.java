package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isochron.cli.cdap.Pause;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.SnapshotRules;
import dev.isochron.database.read.MultiTableSnapshot;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.read.RowReader;
import dev.isochron.database.read.Split;
import dev.isochron.database.table.Table;
import dev.isochron.it.servers.Product;
import dev.isochron.transfer.copy.TableProgress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** A copy of changes beside the source's own migrations, on real MySQL and PostgreSQL. */
@ParameterizedClass
@CsvSource({"POSTGRESQL, MYSQL", "MYSQL, POSTGRESQL"})
@Timeout(120)
class MigrationsIT extends FollowedTables {
  MigrationsIT(Product first, Product second) {
    super(first, second);
  }

  private Connection application() throws SQLException {
    return DriverManager.getConnection(source.url(), source.user(), source.password());
  }

  private static void run(Connection connection, String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private void awaitAny(String rows) {
    assertThat(Pause.until(() -> source.count(rows) > 0, Duration.ofSeconds(30))).as(rows).isTrue();
  }

  @Test
  void aRoundNeedsNoLockOnATableWithoutChanges() throws SQLException {
    assumeTrue(source.product() == Product.POSTGRESQL, "only its snapshots take locks");
    String busy = table("id INT PRIMARY KEY", "1");
    String migrated = table("id INT PRIMARY KEY", "1");
    nextRound();
    nextRound();
    change("INSERT INTO " + busy + " VALUES (2)");

    try (Connection migration = application()) {
      migration.setAutoCommit(false);
      run(migration, "LOCK TABLE " + migrated);
      nextRound();
    }

    assertThat(copyOf(busy)).containsExactly("1", "2");
  }

  @Test
  void aTableThatIsRewrittenAfterTheSnapshotIsNotTakenForEmpty() {
    assumeTrue(source.product() == Product.POSTGRESQL, "MySQL refuses such a read");
    String table = table("id INT PRIMARY KEY, v INT", "1, 1");
    round();
    change("UPDATE " + table + " SET v = 2");

    Consumer<List<TableProgress>> rewrite =
        progress -> change("ALTER TABLE " + table + " ALTER v TYPE INT USING v + 1");
    assertThatThrownBy(() -> copier.round(requests(), plan -> {}, rewrite))
        .hasMessageContaining("rewritten during the round");
    assertThat(copyOf(table)).containsExactly("1|1");

    round();
    assertThat(copyOf(table)).containsExactly("1|3");
  }

  @Test
  void aTableThatIsSwappedInAfterTheSnapshotIsNotTakenForEmpty() throws InterruptedException {
    assumeTrue(source.product() == Product.MYSQL, "PostgreSQL's version shows that");
    String table = table("id INT PRIMARY KEY, v INT", "1, 1");
    round();
    // The server keeps a table's time of creation to the second.
    Thread.sleep(1000);
    String next = source.table("id INT PRIMARY KEY, v INT");
    change("UPDATE " + table + " SET v = 2");

    Consumer<List<TableProgress>> swap =
        progress ->
            change(
                "INSERT INTO " + next + " SELECT * FROM " + table,
                "RENAME TABLE %1$s TO %1$s_old, %2$s TO %1$s, %1$s_old TO %2$s"
                    .formatted(table, next));
    assertThatThrownBy(() -> copier.round(requests(), plan -> {}, swap))
        .hasMessageContaining("exchanged for another");
    assertThat(copyOf(table)).containsExactly("1|1");

    round();
    assertThat(copyOf(table)).containsExactly("1|2");
  }

  @Test
  void aSnapshotHoldsNoTableWhileItWaitsForAnother() throws Exception {
    assumeTrue(source.product() == Product.POSTGRESQL, "only its snapshots take locks");
    String first = table("id INT PRIMARY KEY");
    String second = table("id INT PRIMARY KEY");
    List<String> queries = List.of("SELECT * FROM " + first, "SELECT * FROM " + second);
    try (Connection migration = application();
        Database exporter = from.open()) {
      migration.setAutoCommit(false);
      run(migration, "LOCK TABLE " + second);
      SnapshotRules rules = exporter.dialect().reads().snapshots().orElseThrow();
      FutureTask<String> export =
          new FutureTask<>(() -> rules.export(exporter.connection(), queries));
      new Thread(export).start();
      // By then the snapshot's own search for a deadlock is over, so the migration's would find it.
      awaitAny(
          "pg_locks WHERE relation = '%s'::regclass AND waitstart < clock_timestamp() - interval '1.1 s'"
              .formatted(second));

      run(migration, "LOCK TABLE " + first);
      migration.commit();

      export.get();
      assertThat(
              source.count(
                  "pg_locks WHERE relation IN ('%s'::regclass, '%s'::regclass)"
                      .formatted(first, second)))
          .isEqualTo(2);
    }
  }

  @Test
  void readersGiveWayToAnAlterThatStandsBetweenThem() throws Exception {
    assumeTrue(source.product() == Product.MYSQL, "PostgreSQL's readers share one snapshot");
    String name = table("id INT PRIMARY KEY", "1");
    Table table;
    ReadPlan plan;
    try (Database database = from.open()) {
      table = database.table(null, name);
      plan = ReadSpec.of(table).numSplits(1).plan(database);
    }
    try (Connection migration = application()) {
      Thread alter = new Thread(() -> run(migration, "ALTER TABLE " + name + " ADD v INT"));
      try (MultiTableSnapshot snapshot =
          MultiTableSnapshot.take(from, List.of(table), List.of(plan), List.of(table), 2)) {
        snapshot.borrow(plan).count(name);
        alter.start();
        awaitAny("information_schema.processlist WHERE state = 'Waiting for table metadata lock'");

        assertThatThrownBy(
                () -> RowReader.open(snapshot.borrow(plan), plan, snapshot.bind(Split.WHOLE)))
            .hasMessageContainingAll("Gave way", name, "Run it again");
      }
      alter.join();
    }
    assertThat(source.rows("SELECT id, v FROM " + name)).containsExactly("1|null");
  }
}
