package dev.isochron.it.engine;

import static dev.isochron.it.engine.GroupFixture.assertStops;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.definition.NewTable;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.row.Row;
import dev.isochron.database.write.TaskLoad;
import dev.isochron.database.write.group.LoadGroup;
import dev.isochron.database.write.plan.Operation;
import dev.isochron.it.servers.FlakyProxy;
import dev.isochron.it.servers.Product;
import dev.isochron.values.PartitionExpression;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a group of loads makes of its tables, their rows and their foreign keys. */
class LoadGroupIT {

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MYSQL", "MARIADB"})
  void newTablesAppearTogetherAndWithTheirKeys(Product product) {
    try (GroupFixture db = new GroupFixture(product)) {
      String other = db.server.newSchema();
      try (GroupFixture.Run run =
          db.run()
              .created("a", "b", "1|2|0")
              .created("b", "a", "2|1|0")
              .created(other + ".c", "a", "3|1|0")) {
        LoadGroup group = run.loaded();
        assertThat(db.tables()).allMatch(name -> name.startsWith("isochron_v1_"));
        group.commit();
      }
      assertThat(db.tables()).containsExactly("a", "b");
      assertThat(
              db.server.rows(
                  "SELECT LOWER(table_name) FROM information_schema.tables WHERE LOWER(table_schema) = '"
                      + other
                      + "'"))
          .containsExactly("c");
      assertThat(db.rows("a")).containsExactly("1|2|0");
      assertThat(db.rows("b")).containsExactly("2|1|0");
      assertThatThrownBy(() -> db.execute("INSERT INTO @a VALUES (5, 5, 0)"))
          .hasStackTraceContaining(product == Product.H2 ? "A_FK" : "a_fk");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MYSQL", "MARIADB"})
  void aBadRowInTheLastNewTableIsNamedAndNothingArrives(Product product) {
    try (GroupFixture db = new GroupFixture(product)) {
      db.table("old", "1|null|1");
      Map<String, String> problems =
          Map.of(
              "7|1|0", "b', row id='7': another row has the same [id]",
              "8|1|-1", "b', row id='8': it fails the check v >= 0",
              "8|9|0", "b', row id='8' and ref='9': its foreign key b_fk",
              "8|1|9999999999", "b', column 'v', row id='8'");
      problems.forEach(
          (row, problem) -> {
            assertStops(
                db.run()
                    .existing(db.into("old").replacing(), "2|null|2")
                    .created("a", null, "1|null|0")
                    .created("b", "a", "7|1|0", row),
                problem);
            assertThat(db.tables()).containsExactly("old");
            assertThat(db.rows("old")).containsExactly("1|null|1");
          });
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MYSQL", "MARIADB"})
  void existingTablesLoadInTheOrderOfTheirKeysOrNotAtAll(Product product) {
    try (GroupFixture db = new GroupFixture(product)) {
      List.of("a", "b", "c").forEach(db::table);
      db.refer("a", "b", "");
      db.refer("b", "c", "");
      Function<String, GroupFixture.Run> ending =
          last ->
              db.run()
                  .created("n", null, "1|null|0")
                  .existing(db.into("a"), "1|2|0", last)
                  .existing(db.into("b"), "2|3|0")
                  .existing(db.into("c"), "3|null|0");

      assertStops(ending.apply("4|9|0"), ".a', ", "row id='4'");
      assertThat(db.tables()).containsExactly("a", "b", "c");
      assertThat(db.rows("c")).isEmpty();

      ending.apply("4|2|0").commit();
      assertThat(db.rows("a")).containsExactly("1|2|0", "4|2|0");
      assertThat(db.tables()).containsExactly("a", "b", "c", "n");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MYSQL", "MARIADB"})
  void tablesThatReferToEachOtherOrToThemselvesLoad(Product product) {
    try (GroupFixture db = new GroupFixture(product)) {
      List.of("a", "b", "tree").forEach(db::table);
      db.refer("a", "b", "ON DELETE RESTRICT");
      db.refer("b", "a", "ON DELETE CASCADE");
      db.refer("tree", "tree", "");

      db.run()
          .existing(db.into("a"), "1|2|0")
          .existing(db.into("b"), "2|1|0")
          .existing(db.into("tree"), "1|3|0", "2|1|0", "3|null|0")
          .commit();
      assertThat(db.rows("tree")).containsExactly("1|3|0", "2|1|0", "3|null|0");

      db.run()
          .existing(db.into("a").replacing(), "5|6|0")
          .existing(db.into("b").replacing(), "6|5|0")
          .existing(db.into("tree").operation(Operation.UPSERT), "3|4|1", "4|null|1")
          .commit();
      assertThat(db.rows("tree")).containsExactly("1|3|0", "2|1|0", "3|4|1", "4|null|1");

      assertStops(
          db.run().existing(db.into("a"), "7|8|0").existing(db.into("b"), "8|99|0"), "b_a", "99");
      assertStops(db.run().existing(db.into("tree"), "10|11|0", "11|99|0"), "tree_tree", "99");
      assertThat(db.rows("a")).containsExactly("5|6|0");
      assertThat(db.rows("b")).containsExactly("6|5|0");
    }
  }

  @Test
  void aCycleIsRefusedWhereEachStatementIsChecked() {
    try (GroupFixture db = new GroupFixture(Product.H2)) {
      List.of("a", "b").forEach(db::table);
      db.refer("a", "b", "");
      db.refer("b", "a", "");

      assertStops(db.run().existing(db.into("a")).existing(db.into("b")), "refer to each other");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MYSQL", "MARIADB"})
  void aNewTableMayReferToRowsThatTheGroupBrings(Product product) {
    try (GroupFixture db = new GroupFixture(product)) {
      db.table("a", "1|null|0");

      assertStops(
          db.run().created("n", "a", "5|1|0").existing(db.into("a").replacing(), "2|null|0"),
          ".n', row id='5' and ref='1'");
      assertThat(db.tables()).containsExactly("a");
      db.run()
          .created("n", "a", "5|1|0", "6|2|0")
          .existing(db.into("a").replacing(), "1|null|1", "2|null|1")
          .commit();

      assertThat(db.rows("n")).containsExactly("5|1|0", "6|2|0");
      db.execute("DELETE FROM @a WHERE id = 1");
      assertThat(db.rows("n")).containsExactly("6|2|0");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB"})
  void anExistingTableMayReferToANewOne(Product product) {
    try (GroupFixture db = new GroupFixture(product)) {
      db.table("a");
      db.execute("SET foreign_key_checks = 0");
      db.refer("a", "n", "");
      db.execute("SET foreign_key_checks = 1");

      assertStops(
          db.run().existing(db.into("a"), "1|9|0").created("n", null, "2|null|0"),
          ".a', row id='1' and ref='9'");
      db.run().existing(db.into("a"), "1|2|0").created("n", null, "2|null|0").commit();

      assertThat(db.rows("a")).containsExactly("1|2|0");
      assertThatThrownBy(() -> db.execute("DELETE FROM @n")).hasStackTraceContaining("a_n");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MYSQL", "MARIADB"})
  void aTaskThatRunsAgainLoadsItsRowsOnce(Product product) {
    try (GroupFixture db = new GroupFixture(product)) {
      db.table("old");
      try (GroupFixture.Run run = db.run().created("n", null).existing(db.into("old"))) {
        run.group().begin();
        for (int table = 0; table < 2; table++) {
          List<TaskLoad> attempts =
              List.of(run.task(table, 0, 0), run.task(table, 0, 1), run.task(table, 0, 2));
          Row row = GroupFixture.parse("1|null|0").get(0);
          // The first two overlap, and the third starts after a commit.
          attempts.get(0).write(row);
          attempts.get(1).write(row);
          attempts.get(1).flush();
          long written = attempts.get(0).commit().written() + attempts.get(1).commit().written();
          attempts.get(2).write(row);
          assertThat(written + attempts.get(2).commit().written()).isEqualTo(1);
        }
        run.group().commit();
      }
      assertThat(db.rows("n")).containsExactly("1|null|0");
      assertThat(db.rows("old")).containsExactly("1|null|0");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MYSQL", "MARIADB"})
  void rejectsArriveOnlyWithTheGroup(Product product) {
    try (GroupFixture db = new GroupFixture(product)) {
      db.table("old");
      String unfit = "2|null|9999999999";
      Function<String, GroupFixture.Run> ending =
          last ->
              db.run()
                  .created("n", null, db.into("n").rejectTable("bad"), "1|null|0", unfit)
                  .existing(db.into("old").rejectTable("bad"), "1|null|0", unfit, last);

      assertStops(ending.apply("1|null|0"), ".old', ");
      assertThat(db.server.count(db.schema + ".bad")).isZero();
      ending.apply("3|null|0").commit();

      assertThat(db.server.rows("SELECT reason FROM " + db.schema + ".bad"))
          .hasSize(2)
          .noneMatch(reason -> reason.contains("isochron_v1"));
      assertThat(db.rows("n")).containsExactly("1|null|0");
      assertThat(db.tables()).containsExactly("bad", "n", "old");
    }
  }

  @Test
  void sequencesAreMovedPastTheLoadedKeys() {
    try (GroupFixture db = new GroupFixture(Product.POSTGRESQL)) {
      db.execute("CREATE TABLE @a (id serial PRIMARY KEY, ref int, v int)");

      db.run().existing(db.into("a"), "41|null|0").commit();
      db.execute("INSERT INTO @a (v) VALUES (1)");

      assertThat(db.rows("a")).containsExactly("41|null|0", "42|null|1");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MYSQL", "MARIADB"})
  void aTargetThatAppearsMeanwhileStopsTheGroup(Product product) {
    try (GroupFixture db = new GroupFixture(product)) {
      db.table("old");
      try (GroupFixture.Run run =
          db.run()
              .created("a", null, "1|null|0")
              .created("b", null, "1|null|0")
              .existing(db.into("old"), "1|null|0")) {
        LoadGroup group = run.loaded();
        db.execute("CREATE TABLE @b (mine INT)");

        assertThatThrownBy(group::commit).hasMessageContaining("has appeared");
        assertThat(group.mayHaveChangedTables()).isFalse();
      }
      assertThat(db.tables()).containsExactly("b", "old");
      assertThat(db.rows("old")).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MYSQL"})
  void moreTablesNeedNoMoreConnections(Product product) throws IOException {
    assertThat(connectionsFor(product, 6)).isEqualTo(connectionsFor(product, 1));
  }

  private static int connectionsFor(Product product, int pairs) throws IOException {
    try (GroupFixture db = new GroupFixture(product);
        FlakyProxy proxy = new FlakyProxy(db.server);
        DatabasePool pool = db.poolThrough(proxy)) {
      IntStream.range(0, pairs).forEach(i -> db.table("old" + i));
      GroupFixture.Run run = db.runOn(pool);
      for (int i = 0; i < pairs; i++) {
        run.existing(db.into("old" + i).replacing(), "1|null|0")
            .created("new" + i, "old" + i, "1|1|0");
      }
      run.commit();
      return proxy.connections();
    }
  }

  @Test
  void partitionsAreAddedToBothKindsOfTableUnderTheirFinalNames() {
    try (GroupFixture db = new GroupFixture(Product.POSTGRESQL)) {
      String creation = "CREATE TABLE %s (" + GroupFixture.COLUMNS + ") PARTITION BY LIST (v)";
      db.execute(creation.formatted("@old"));
      List<PartitionExpression> byValue = PartitionExpression.parseList("v").orElseThrow();

      db.run()
          .defined("n", db.into("n").partitionBy(byValue), creation, table -> {}, "1|null|7")
          .existing(db.into("old").partitionBy(byValue), "1|null|8")
          .commit();

      assertThat(db.tables()).hasSize(4).allMatch(name -> name.matches("(n|old)(_.+)?"));
      assertThat(db.rows("n")).containsExactly("1|null|7");
      assertThat(db.rows("old")).containsExactly("1|null|8");
    }
  }

  @Test
  void aFailureTakesBackWhatItsTablesNeeded() {
    try (GroupFixture db = new GroupFixture(Product.POSTGRESQL)) {
      String added = db.server.newName();
      Consumer<NewTable> inNewSchema =
          table -> {
            table.prerequisites().add("CREATE SCHEMA IF NOT EXISTS " + added);
            table.undoPrerequisites().add("DROP SCHEMA " + added);
          };

      assertStops(
          db.run()
              .defined(
                  added + ".n",
                  db.into("n"),
                  "CREATE TABLE %s (" + GroupFixture.COLUMNS + ")",
                  inNewSchema,
                  "1|null|0")
              .created("b", null, "1|null|-1"),
          "row id='1'");

      assertThat(db.server.count("pg_namespace WHERE nspname = '" + added + "'")).isZero();
    }
  }
}
