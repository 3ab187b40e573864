package dev.isochron.it.engine;

import static dev.isochron.it.engine.GroupFixture.assertStops;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.row.ValueRow;
import dev.isochron.database.write.plan.Operation;
import dev.isochron.it.servers.Product;
import dev.isochron.values.DataType;
import dev.isochron.values.Field;
import dev.isochron.values.Kind;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A group that replaces the rows of tables to which others refer. */
class GroupReplaceIT {

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MYSQL", "MARIADB"})
  void aReplaceKeepsTheRowsOfOtherTablesOrStops(Product product) {
    try (GroupFixture db = new GroupFixture(product)) {
      for (String action : List.of("CASCADE", "RESTRICT")) {
        String parent = "p" + action.toLowerCase(Locale.ROOT);
        String child = "c" + parent;
        db.table(parent, "1|null|1", "2|null|2");
        db.execute("CREATE UNIQUE INDEX " + parent + "_v ON @" + parent + " (v)");
        db.table(child, "10|1|0");
        db.refer(child, parent, "ON DELETE " + action);

        db.run().existing(db.into(parent).replacing(), "1|5|7", "3|null|2").commit();
        assertStops(
            db.run().existing(db.into(parent).replacing(), "3|null|3"),
            child + "', row id='10' and ref='1'");
        assertStops(db.run().existing(db.into(parent).replacing()), child + "', row id='10'");

        assertThat(db.rows(parent)).containsExactly("1|5|7", "3|null|2");
        assertThat(db.rows(child)).containsExactly("10|1|0");
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MYSQL", "MARIADB"})
  void aReplaceCascadesNeitherIntoNewRowsNorIntoRowsThatStay(Product product) {
    try (GroupFixture db = new GroupFixture(product)) {
      db.table("a", "1|null|0", "2|null|0");
      db.table("b", "10|1|0", "11|2|0");
      db.table("outside", "20|10|0");
      db.refer("b", "a", "ON DELETE CASCADE");
      db.refer("outside", "b", "ON DELETE CASCADE");

      assertStops(
          db.run()
              .existing(db.into("a").replacing(), "3|null|0")
              .existing(db.into("b").replacing(), "10|1|0"),
          ".b', ",
          "row id='10'");
      assertStops(
          db.run()
              .existing(db.into("a").replacing(), "3|null|0")
              .existing(db.into("b").operation(Operation.UPSERT), "10|3|0"),
          ".b', row id='11'");
      db.run()
          .existing(db.into("a").replacing(), "3|null|0")
          .existing(db.into("b").replacing(), "10|3|0")
          .commit();

      assertThat(db.rows("a")).containsExactly("3|null|0");
      assertThat(db.rows("b")).containsExactly("10|3|0");
      assertThat(db.rows("outside")).containsExactly("20|10|0");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MYSQL", "MARIADB"})
  void aCycleThatAnotherTableRefersToIsReplaced(Product product) {
    try (GroupFixture db = new GroupFixture(product)) {
      db.table("a", "1|1|0", "2|2|0");
      db.table("b", "1|1|0", "2|2|0");
      db.table("outside", "9|1|0");
      db.refer("a", "b", "ON DELETE RESTRICT");
      db.refer("b", "a", "ON DELETE RESTRICT");
      db.refer("outside", "a", "ON DELETE SET NULL");

      db.run()
          .existing(db.into("a").replacing(), "1|3|5")
          .existing(db.into("b").replacing(), "3|1|5")
          .commit();

      assertThat(db.rows("a")).containsExactly("1|3|5");
      assertThat(db.rows("b")).containsExactly("3|1|5");
      assertThat(db.rows("outside")).containsExactly("9|1|0");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MYSQL", "MARIADB"})
  void aReplaceDoesNotCascadeAChangeToAUniqueColumn(Product product) {
    try (GroupFixture db = new GroupFixture(product)) {
      db.table("a", "1|null|5", "2|null|6");
      db.table("outside", "9|5|0");
      db.execute(
          "ALTER TABLE @a ADD UNIQUE (v)",
          "ALTER TABLE @outside ADD FOREIGN KEY (ref) REFERENCES @a (v) ON UPDATE CASCADE");

      assertStops(db.run().existing(db.into("a").replacing(), "1|null|7"), "outside', row id='9'");

      assertThat(db.rows("outside")).containsExactly("9|5|0");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MYSQL", "MARIADB"})
  void aReplacedRowThatStaysGetsTheDefaultsOfColumnsThatAreNotLoaded(Product product) {
    try (GroupFixture db = new GroupFixture(product)) {
      db.table("a", "1|null|5");
      db.table("outside", "9|1|0");
      db.refer("outside", "a", "");
      db.execute("ALTER TABLE @a ADD extra INT DEFAULT 3", "UPDATE @a SET extra = 4");

      db.run().existing(db.into("a").replacing(), "1|null|6").commit();

      assertThat(db.server.rows("SELECT v, extra FROM " + db.schema + ".a")).containsExactly("6|3");
    }
  }

  @Test
  void aReplaceThatWouldFireAnUpdateTriggerStops() {
    try (GroupFixture db = new GroupFixture(Product.POSTGRESQL)) {
      db.table("a", "1|null|5");
      db.table("outside", "9|1|0");
      db.refer("outside", "a", "");
      db.execute(
          "CREATE FUNCTION @f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN DELETE FROM @outside; RETURN NEW; END'",
          "CREATE TRIGGER purge AFTER UPDATE ON @a FOR EACH ROW EXECUTE FUNCTION @f()");

      assertStops(
          db.run().existing(db.into("a").replacing(), "1|null|6"), "update triggers [purge]");
      db.run()
          .existing(db.into("a").replacing(), "1|null|6")
          .existing(db.into("outside").replacing(), "8|1|0")
          .commit();

      assertThat(db.rows("outside")).containsExactly("8|1|0");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL"})
  void aReplaceDoesNotCascadeAnotherSpellingOfAKey(Product product) {
    try (GroupFixture db = new GroupFixture(product)) {
      String type = product == Product.H2 ? "VARCHAR_IGNORECASE(9)" : "text COLLATE @loose";
      if (product == Product.POSTGRESQL) {
        db.execute(
            "CREATE COLLATION @loose (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
      }
      db.execute(
          "CREATE TABLE @a (k " + type + " PRIMARY KEY)",
          "CREATE TABLE @outside (k " + type + " REFERENCES @a (k) ON UPDATE CASCADE)",
          "INSERT INTO @a VALUES ('x')",
          "INSERT INTO @outside VALUES ('x')");
      List<Field> fields = List.of(new Field("k", DataType.of(Kind.TEXT), false));
      Function<String, GroupFixture.Run> replacingBy =
          key ->
              db.run()
                  .existing(
                      db.into("a").input(fields).replacing(),
                      List.of(new ValueRow(fields, new Object[] {key})));

      replacingBy.apply("x").commit();
      assertStops(replacingBy.apply("X"), "outside', row k='x'");

      assertThat(db.server.rows("SELECT k FROM " + db.schema + ".outside")).containsExactly("x");
    }
  }
}
