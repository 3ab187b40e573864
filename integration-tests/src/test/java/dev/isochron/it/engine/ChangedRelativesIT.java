package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isochron.it.servers.Product;
import dev.isochron.transfer.copy.RoundResult;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Changes in tables that refer to each other, between real MySQL and PostgreSQL. */
@ParameterizedClass
@CsvSource({"POSTGRESQL, MYSQL", "MYSQL, POSTGRESQL"})
class ChangedRelativesIT extends FollowedTables {
  ChangedRelativesIT(Product first, Product second) {
    super(first, second);
  }

  @Test
  void aCascadeChangesOnlyTheRowsThatItReaches() {
    String id = source.product() == Product.MYSQL ? "BIGINT UNSIGNED" : "BIGINT";
    String orders = table("id " + id + " PRIMARY KEY", "1", "2", "3");
    String refers = "o " + id + ", n INT, PRIMARY KEY (%s)" + refersTo("o", orders) + " ON DELETE ";
    String items = table(refers.formatted("o, n") + "CASCADE", "1, 1", "1, 2", "2, 1", "3, 1");
    String calls = table(refers.formatted("n") + "SET NULL", "1, 7", "2, 8", "3, 9");
    round();

    change("UPDATE " + calls + " SET o = 1 WHERE n = 8", "DELETE FROM " + orders + " WHERE id = 1");
    RoundResult result = round();

    assertThat(result.notes()).isEmpty();
    assertThat(counts(result))
        .containsExactly("0 written, 1 deleted", "0 written, 2 deleted", "2 written, 0 deleted");
    assertThat(copyOf(items)).containsExactly("2|1", "3|1");
    assertThat(copyOf(calls)).containsExactlyInAnyOrder("null|7", "null|8", "3|9");
  }

  @Test
  void aCascadeIsFollowedThroughAnyChainAndKey() {
    String cascade = " ON DELETE CASCADE";
    String top = table("id INT PRIMARY KEY", "1", "2");
    String child = "id %s PRIMARY KEY, up INT%s" + cascade;
    String middle = table(child.formatted("INT", refersTo("up", top)), "10, 1", "20, 2", "21, 2");
    String bottom = table(child.formatted("INT", refersTo("up", middle)), "5, 20", "6, 21");
    String named = table(child.formatted("CHAR(1)", refersTo("up", top)), "'a', 1", "'b', 2");
    String tree = table("id INT PRIMARY KEY, up INT", "1, NULL", "2, 1", "3, 2", "4, NULL");
    change("ALTER TABLE " + tree + " ADD" + refersTo("up", tree).substring(1) + cascade);
    round();

    change(
        "UPDATE " + middle + " SET up = 1 WHERE id = 20",
        "DELETE FROM " + top + " WHERE id = 1",
        "DELETE FROM " + tree + " WHERE id = 1");
    round();

    assertThat(copyOf(middle)).containsExactly("21|2");
    assertThat(copyOf(bottom)).containsExactly("6|21");
    assertThat(copyOf(named)).containsExactly("b|2");
    assertThat(copyOf(tree)).containsExactly("4|null");
  }

  @Test
  void aRowThatACascadeBringsIntoTheFilterArrives() {
    String people = table("id INT PRIMARY KEY, up INT", "1, NULL");
    String pets =
        table(
            "id INT PRIMARY KEY, up INT" + refersTo("up", people) + " ON DELETE SET NULL", "5, 1");
    options.where = "up IS NULL";
    round();

    change("DELETE FROM " + people);
    round();

    assertThat(copyOf(pets)).containsExactly("5|null");
  }

  @Test
  void aRoundLeavesNoOrphanOnEitherSideOfAForeignKey() {
    String people = table("id INT PRIMARY KEY", "1", "2", "3");
    String pets = table("id INT PRIMARY KEY, up INT" + refersTo("up", people), "5, 1");
    round();
    String notes = target.table("id INT PRIMARY KEY, up INT" + refersTo("up", people), "8, 2");

    change("DELETE FROM " + people + " WHERE id = 2");
    assertThatThrownBy(this::round).hasMessageContainingAll(notes, "id='8'", "refer to no row");
    target.execute("DROP TABLE " + notes);

    // A table that another refers to is published with MySQL's own checks off.
    table("id INT PRIMARY KEY" + refersTo("id", pets));
    round();
    target.execute("DELETE FROM " + people + " WHERE id = 3");
    change("INSERT INTO " + pets + " VALUES (6, 3)");
    if (target.product() == Product.MYSQL) {
      assertThatThrownBy(this::round).hasMessageContainingAll("id='6'", "refer to no row");
      assertThat(copyOf(pets)).containsExactly("5|1");
    } else {
      // The server's refusal has every table copied again.
      round();
      assertThat(copyOf(people)).containsExactly("1", "3");
    }
  }

  @Test
  void aNewParentMayTakeTheChildrenAndTheUniqueValueOfADeletedOne() {
    String people = table("id INT PRIMARY KEY, mail VARCHAR(9) UNIQUE", "1, 'a'");
    String pets = table("id INT PRIMARY KEY, up INT" + refersTo("up", people), "5, 1");
    round();

    change(
        "UPDATE " + pets + " SET up = NULL",
        "UPDATE " + people + " SET id = 2",
        "UPDATE " + pets + " SET up = 2");

    assertThat(round().notes()).isEmpty();
    assertThat(copyOf(people)).containsExactly("2|a");
    assertThat(copyOf(pets)).containsExactly("5|2");
  }

  @Test
  void anIdentityBesideTheKeyArrivesThoughItCannotBeUpdated() {
    assumeTrue(target.product() == Product.POSTGRESQL, "MySQL's identities can be updated");
    String people = table("id INT PRIMARY KEY, n INT NOT NULL, v INT", "1, 7, 0");
    table("id INT PRIMARY KEY" + refersTo("id", people), "1");
    round();
    target.execute("ALTER TABLE " + people + " ALTER n ADD GENERATED ALWAYS AS IDENTITY");

    change("UPDATE " + people + " SET v = 1");
    assertThat(round().notes()).isEmpty();
    assertThat(copyOf(people)).containsExactly("1|7|1");

    change("UPDATE " + people + " SET n = 8");
    assertThat(round().notes()).singleElement().asString().contains("Every table was copied again");
    assertThat(copyOf(people)).containsExactly("1|8|1");
  }

  @Test
  void aRoundLooksOnlyAtTheRelativesOfChangedRows() {
    assumeTrue(target.product() == Product.MYSQL, "only MySQL's checks are turned off");
    String people = table("id INT PRIMARY KEY", "1", "2");
    String pets = table("id INT PRIMARY KEY, up INT" + refersTo("up", people), "5, 1");
    round();
    Stream.of(
            "SET foreign_key_checks = 0",
            "INSERT INTO " + pets + " VALUES (99, 99)",
            "SET foreign_key_checks = 1")
        .forEach(target::execute);

    change("DELETE FROM " + people + " WHERE id = 2", "INSERT INTO " + pets + " VALUES (6, 1)");
    round();

    assertThat(copyOf(pets)).containsExactly("5|1", "6|1", "99|99");
  }
}
