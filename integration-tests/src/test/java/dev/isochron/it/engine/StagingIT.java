package dev.isochron.it.engine;

import static dev.isochron.fields.SchemaTypes.fieldsOf;
import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.STRING;
import static dev.isochron.it.engine.Fields.row;
import static dev.isochron.it.engine.Fields.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.cli.cdap.Pause;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.write.Load;
import dev.isochron.database.write.TaskLoad;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.database.write.plan.Operation;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.publish.RowCounts;
import dev.isochron.it.servers.FlakyProxy;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a real server can show about loads: privileges, locks, and lost connections. */
class StagingIT {
  private static final Schema PAIR = schema("id", INT, "v", INT);

  private static List<StructuredRecord> pairs(int from, int to, int value) {
    return IntStream.range(from, to).mapToObj(id -> row(PAIR, id, value)).toList();
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "POSTGRESQL"})
  void aLaterLoadSweepsAKilledOneAndSparesOneThatLostItsConnection(Product product)
      throws IOException {
    TestServer server = product.server();
    String schema = server.newSchema();
    String table = server.table("id INT, v INT");
    LoadSpec spec = LoadSpec.into(null, table).stagingSchema(schema);
    Engine engine = new Engine(server);
    try (FlakyProxy toKilled = new FlakyProxy(server);
        FlakyProxy toLive = new FlakyProxy(server)) {
      WritePlan killedPlan = engine.prepare(spec);
      WritePlan livePlan = engine.prepare(spec);
      Load killed =
          new Engine(toKilled.connectionSpec().through(server.driverClass())).begin(killedPlan);
      try (Load live =
          new Engine(toLive.connectionSpec().through(server.driverClass())).begin(livePlan)) {
        engine.task(killedPlan, 0, 0, pairs(0, 5, 1));
        engine.task(livePlan, 0, 0, pairs(0, 5, 2));
        toKilled.refuse();
        toKilled.reset();
        toLive.reset();
        // Both look as they would after a long outage.
        for (WritePlan plan : List.of(killedPlan, livePlan)) {
          server.execute("UPDATE " + schema + "." + Engine.stemOf(plan) + "l SET renewed_at = 0");
        }

        engine.run(spec, pairs(0, 5, 3));

        assertThat(server.tablesStarting(Engine.stemOf(killedPlan))).isEmpty();
        live.commit();
      } finally {
        killed.close();
      }
    }
    assertThat(server.rows("SELECT v, COUNT(*) FROM " + table + " GROUP BY v ORDER BY v"))
        .containsExactly("2|5", "3|5");
    assertThat(server.count("information_schema.tables WHERE table_schema = '" + schema + "'"))
        .isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "POSTGRESQL"})
  void aCommitWhoseAnswerIsLostStillSucceeds(Product product) throws IOException {
    TestServer server = product.server();
    String table = server.table("id INT, v INT");
    Engine engine = new Engine(server);
    WritePlan plan = engine.prepare(LoadSpec.into(null, table));
    try (FlakyProxy proxy = new FlakyProxy(server);
        Load begun = engine.begin(plan);
        Load publisher =
            new Load(
                new Engine(proxy.plainConnectionSpec().through(server.driverClass())).pool(),
                plan)) {
      engine.task(plan, 0, 0, pairs(0, 5, 1));
      proxy.resetAfter("COMMIT");

      publisher.commit();

      assertThat(proxy.connections()).as("the publication, and the question after it").isEqualTo(2);
    }
    assertThat(server.count(table)).isEqualTo(5);
  }

  @Test
  void aLoadThatIsStoppedWhileItPublishesDoesNotCommit() throws SQLException {
    TestServer postgres = Product.POSTGRESQL.server();
    String table = postgres.table("id int, v int");
    Engine engine = new Engine(postgres);
    WritePlan plan = engine.prepare(LoadSpec.into(null, table));
    try (Load load = engine.begin(plan);
        Database blocker = engine.open()) {
      engine.task(plan, 0, 0, pairs(0, 5, 1));
      blocker.execute("LOCK TABLE " + table);
      FutureTask<Void> commit = new FutureTask<>(load::commit, null);
      Thread committer = new Thread(commit);
      committer.start();
      assertThat(
              Pause.until(
                  () ->
                      postgres.count(
                              "pg_locks WHERE NOT granted AND relation = '" + table + "'::regclass")
                          > 0,
                  Duration.ofMinutes(1)))
          .as("a session waits for the lock")
          .isTrue();

      committer.interrupt();
      blocker.session().rollback();

      assertThatThrownBy(commit::get).hasMessageContaining("was stopped before");
    }
    assertThat(postgres.count(table)).isZero();
  }

  @Test
  void anAccountThatMayNotCreateTablesLoadsOnlyDirectly() {
    TestServer postgres = Product.POSTGRESQL.server();
    String role = postgres.create("ROLE", "");
    String table = postgres.table("id int, v int");
    postgres.execute("GRANT SELECT, INSERT, DELETE ON " + table + " TO " + role);
    Engine engine =
        new Engine(
            postgres
                .connectionSpec()
                .initQuery("SET ROLE " + role)
                .through(postgres.driverClass()));

    assertThat(engine.prepare(LoadSpec.into(null, table).mode(LoadSpec.Mode.DIRECT)).staging())
        .isNull();
    assertThatThrownBy(() -> engine.prepare(LoadSpec.into(null, table)))
        .hasMessageContainingAll("cannot be atomic", "permission denied");
    assertThatThrownBy(() -> engine.prepare(LoadSpec.into(null, table).replacing()))
        .hasMessageContaining("writeMode=replace needs");
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB", "POSTGRESQL"})
  void twoTasksThatUpsertTheSameNewKeysBothSucceed(Product product) {
    TestServer server = product.server();
    String table = server.table("id INT PRIMARY KEY, v INT");
    Engine engine = new Engine(server);
    WritePlan plan =
        engine.prepare(
            LoadSpec.into(null, table).operation(Operation.UPSERT).mode(LoadSpec.Mode.DIRECT));
    try (TaskLoad first = engine.load(plan, 0, 0)) {
      pairs(0, 4, 1).forEach(record -> first.write(Engine.rowOf(record)));
      first.flush();
      CompletableFuture<RowCounts> second =
          CompletableFuture.supplyAsync(
              () -> engine.task(plan, 1, 0, pairs(2, 6, 2)), task -> new Thread(task).start());
      String waiting =
          (product == Product.POSTGRESQL
                  ? "pg_stat_activity WHERE wait_event_type = 'Lock' AND query"
                  : "information_schema.processlist WHERE id <> CONNECTION_ID() AND info")
              + " LIKE '%"
              + table
              + "%'";
      assertThat(Pause.until(() -> server.count(waiting) > 0, Duration.ofMinutes(1))).isTrue();
      first.commit();
      second.join();
    }
    assertThat(server.rows("SELECT v FROM " + table + " ORDER BY id"))
        .containsExactly("1", "1", "2", "2", "2", "2");
  }

  @ParameterizedTest
  @EnumSource(LoadSpec.Mode.class)
  void anUpsertNeverUpdatesARowThatOnlyAnotherUniqueKeyMatches(LoadSpec.Mode mode) {
    TestServer mysql = Product.MYSQL.server();
    String table = mysql.table("id INT PRIMARY KEY, v INT UNIQUE", "1, 7");

    assertThatThrownBy(
            () ->
                new Engine(mysql)
                    .run(
                        LoadSpec.into(null, table).operation(Operation.UPSERT).mode(mode),
                        pairs(2, 3, 7)))
        .hasMessageContainingAll("row id='2'", "Duplicate entry");
    assertThat(mysql.rows("SELECT * FROM " + table)).containsExactly("1|7");
  }

  @Test
  void keysAreEqualWhereTheTargetsCollationSaysSo() {
    TestServer mysql = Product.MYSQL.server();
    String table = mysql.table("k VARCHAR(9) COLLATE utf8mb4_0900_ai_ci, v INT");
    Schema keyed = schema("k", STRING, "v", INT);
    List<StructuredRecord> rows = List.of(row(keyed, "é", 1), row(keyed, "E", 2));
    LoadSpec upsert = LoadSpec.into(null, table).operation(Operation.UPSERT).key(List.of("k"));

    assertThatThrownBy(() -> new Engine(mysql).run(upsert, rows))
        .hasMessageContaining("more than one row with this key");
    new Engine(mysql).run(upsert.mode(LoadSpec.Mode.DIRECT), rows);
    assertThat(mysql.rows("SELECT * FROM " + table)).containsExactly("E|2");
  }

  @Test
  void aFailureThatIsNoRowsFaultRejectsNothing() {
    TestServer postgres = Product.POSTGRESQL.server();
    String table = postgres.table("id int, v int");
    String function =
        postgres.create(
            "FUNCTION", "() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'");
    postgres.execute(
        "CREATE TRIGGER full_disk BEFORE INSERT ON "
            + table
            + " FOR EACH ROW EXECUTE FUNCTION "
            + function
            + "()");
    String rejects = postgres.nameToDrop();

    assertThatThrownBy(
            () ->
                new Engine(postgres)
                    .run(
                        LoadSpec.into(null, table).mode(LoadSpec.Mode.DIRECT).rejectTable(rejects),
                        pairs(0, 3, 0)))
        .hasMessageContaining("disk_full");
    assertThat(postgres.count(rejects)).isZero();
    postgres.execute("DROP TRIGGER full_disk ON " + table);
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB"})
  void aViewHidesNeitherItsTablesEngineNorItsCascades(Product product) {
    TestServer server = product.server();
    Engine engine = new Engine(server);
    String overMyIsam =
        server.create(
            "VIEW",
            "AS SELECT * FROM " + server.create("TABLE", "(id INT, v INT) ENGINE = MyISAM"));
    String view = server.create("VIEW", "AS SELECT * FROM " + server.table("id INT, v INT"));

    assertThatThrownBy(
            () -> engine.check(LoadSpec.into(null, overMyIsam).mode(LoadSpec.Mode.ATOMIC)))
        .hasMessageContaining("cannot roll back");
    assertThatThrownBy(() -> engine.check(LoadSpec.into(null, view).replacing()))
        .hasMessageContaining("not a plain table");
    engine.run(LoadSpec.into(null, view).mode(LoadSpec.Mode.ATOMIC), pairs(0, 2, 0));
    assertThat(server.count(view)).isEqualTo(2);
  }

  @Test
  void noStagingTableCouldBeReplicatedAndOneThatACrashEmptiedPublishesNothing() {
    TestServer postgres = Product.POSTGRESQL.server();
    String table = postgres.table("id int, v int", "9, 9");
    Engine engine = new Engine(postgres);
    WritePlan plan = engine.prepare(LoadSpec.into(null, table).replacing());
    try (Load load = engine.begin(plan)) {
      engine.task(plan, 0, 0, pairs(0, 5, 1));
      String stem = Engine.stemOf(plan);
      assertThat(
              postgres.rows(
                  "SELECT relpersistence FROM pg_class WHERE relkind = 'r' AND relname LIKE '"
                      + stem
                      + "%'"))
          .containsExactly("u", "u", "u");
      postgres.tablesStarting(stem).forEach(staged -> postgres.execute("TRUNCATE " + staged));

      assertThatThrownBy(load::commit).hasMessageContaining("Nothing was published");
    }
    assertThat(postgres.rows("SELECT * FROM " + table)).containsExactly("9|9");
  }

  @ParameterizedTest
  @ValueSource(strings = {"id int, v int", "id int PRIMARY KEY, v int"})
  void aTriggerThatSkipsAnUpdateDoesNotMakeAnUpsertInsert(String columns) {
    TestServer postgres = Product.POSTGRESQL.server();
    String table = postgres.table(columns, "0, 1");
    postgres.execute(
        "CREATE TRIGGER lazy BEFORE UPDATE ON "
            + table
            + " FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()");

    for (LoadSpec.Mode mode : LoadSpec.Mode.values()) {
      new Engine(postgres)
          .run(
              LoadSpec.into(null, table).operation(Operation.UPSERT).key(List.of("id")).mode(mode),
              pairs(0, 2, 1));
      assertThat(postgres.rows("SELECT * FROM " + table + " ORDER BY id"))
          .containsExactly("0|1", "1|1");
    }
  }

  @Test
  void anIdentityThatCannotBeUpdatedMustBeTheKey() {
    TestServer postgres = Product.POSTGRESQL.server();
    LoadSpec spec =
        LoadSpec.into(null, postgres.table("id int GENERATED ALWAYS AS IDENTITY, v int"))
            .operation(Operation.UPSERT)
            .key(List.of("v"));

    assertThatThrownBy(() -> new Engine(postgres).check(spec.input(fieldsOf(PAIR))))
        .hasMessageContaining("cannot update");
  }
}
