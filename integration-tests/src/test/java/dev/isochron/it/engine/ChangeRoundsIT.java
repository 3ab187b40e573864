package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isochron.cli.cdap.Pause;
import dev.isochron.database.dialect.Database;
import dev.isochron.it.servers.Product;
import dev.isochron.transfer.copy.ChangeCopier;
import dev.isochron.transfer.copy.JobOptions;
import dev.isochron.transfer.copy.RoundResult;
import dev.isochron.transfer.copy.TableProgress;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** How rounds of changes are applied, between real MySQL and PostgreSQL in both directions. */
@ParameterizedClass
@CsvSource({"POSTGRESQL, MYSQL", "MYSQL, POSTGRESQL"})
class ChangeRoundsIT extends FollowedTables {
  ChangeRoundsIT(Product first, Product second) {
    super(first, second);
  }

  @Test
  void relatedTablesChangeTogetherAndOnlyInTheirChangedRows() {
    String people =
        table(
            "id INT PRIMARY KEY, boss INT, mail VARCHAR(9) UNIQUE",
            "1, NULL, 'a'",
            "2, 1, 'b'",
            "3, 1, 'c'");
    change("ALTER TABLE " + people + " ADD" + refersTo("boss", people).substring(1));
    String orders =
        table("id INT PRIMARY KEY, who INT" + refersTo("who", people), "10, 2", "11, 3", "12, 1");
    assertThat(round().isFirst()).isTrue();
    // A row that the source does not change is not written again.
    target.execute("UPDATE " + orders + " SET who = NULL WHERE id = 12");

    change(
        "INSERT INTO " + people + " VALUES (5, 1, 'e')",
        "INSERT INTO " + people + " VALUES (4, 5, 'd')",
        "UPDATE " + orders + " SET id = 13, who = 4 WHERE id = 10",
        "DELETE FROM " + people + " WHERE id = 2",
        "UPDATE " + people + " SET mail = 'b' WHERE id = 3");
    RoundResult result = round();

    assertThat(copyOf(people)).containsExactly("1|null|a", "3|1|b", "4|5|d", "5|1|e");
    assertThat(copyOf(orders)).containsExactly("11|3", "12|null", "13|4");
    assertThat(result.notes()).isEmpty();
    assertThat(counts(result)).containsExactly("3 written, 1 deleted", "1 written, 1 deleted");
    assertThat(round().tables()).isEmpty();
  }

  @Test
  void twoRowsThatOthersReferToMaySwapAUniqueValue() {
    String seats = table("id INT PRIMARY KEY, label VARCHAR(9) UNIQUE", "1, 'a'", "2, 'b'");
    String tickets = table("id INT PRIMARY KEY, seat INT" + refersTo("seat", seats), "7, 1");
    round();

    change(
        "UPDATE " + seats + " SET label = 'x' WHERE id = 1",
        "UPDATE " + seats + " SET label = 'a' WHERE id = 2",
        "UPDATE " + seats + " SET label = 'b' WHERE id = 1");
    round();

    assertThat(copyOf(seats)).containsExactly("1|b", "2|a");
    assertThat(copyOf(tickets)).containsExactly("7|1");
  }

  @Test
  void rowsMaySwapAUniqueValueAndAColumnOfTheTargetsOwnGetsItsDefault() {
    String seats = table("id INT PRIMARY KEY, label VARCHAR(9) UNIQUE", "1, 'a'", "2, 'b'");
    String marked = table("id INT PRIMARY KEY, v INT", "1, 1", "2, 2");
    round();
    target.execute("ALTER TABLE " + marked + " ADD COLUMN is_seen INT DEFAULT 0");
    target.execute("UPDATE " + marked + " SET is_seen = 1");

    change(
        "UPDATE " + seats + " SET label = 'x' WHERE id = 1",
        "UPDATE " + seats + " SET label = 'a' WHERE id = 2",
        "UPDATE " + seats + " SET label = 'b' WHERE id = 1",
        "UPDATE " + marked + " SET v = 5 WHERE id = 1");

    assertThat(round().notes()).isEmpty();
    assertThat(copyOf(seats)).containsExactly("1|b", "2|a");
    assertThat(copyOf(marked)).containsExactly("1|5|0", "2|2|1");
  }

  @Test
  void aChangedRowIsUpdatedInPlace() {
    assumeTrue(target.product() == Product.POSTGRESQL, "only PostgreSQL counts that");
    String table = table("id INT PRIMARY KEY, v INT", "1, 1", "2, 2");
    round();

    change("UPDATE " + table + " SET v = 3 WHERE id = 1");
    round();

    // A session reports its counts when it ends.
    to.close();
    String counts = "SELECT n_tup_upd, n_tup_del FROM pg_stat_user_tables WHERE relname = '%s'";
    Pause.until(
        () -> !target.rows(counts.formatted(table)).contains("0|0"), Duration.ofSeconds(30));
    assertThat(target.rows(counts.formatted(table))).containsExactly("1|0");
  }

  @Test
  void aKeyMayChangeOnlyItsCaseAndARowMayLeaveTheFilter() {
    String words =
        table(
            "w VARCHAR(9), n INT, v INT, PRIMARY KEY (w, n)",
            "'a', 1, 1",
            "'b', 1, 1",
            "'c', 1, 99");
    options.where = "v < 10";
    round();

    change(
        "UPDATE " + words + " SET w = 'A' WHERE w = 'a'",
        "UPDATE " + words + " SET v = 100 - v WHERE w IN ('b', 'c')");
    round();

    assertThat(copyOf(words)).containsExactly("A|1|1", "c|1|1");
  }

  @Test
  void aTruncatedTableAndANewOneAreCopiedWholeAndAnAddedColumnNamesItsRemedy() {
    String first = table("id INT PRIMARY KEY", "1", "2");
    round();
    change("TRUNCATE TABLE " + first, "INSERT INTO " + first + " VALUES (3)");
    String second = table("id INT PRIMARY KEY, up INT" + refersTo("up", first), "5, 3");

    assertThat(round().notes()).hasSize(2).allMatch(note -> note.contains("was copied whole"));
    assertThat(copyOf(first)).containsExactly("3");
    assertThat(copyOf(second)).containsExactly("5|3");

    change("ALTER TABLE " + second + " ADD COLUMN v INT DEFAULT 8");
    assertThatThrownBy(this::round).hasMessageContainingAll("'v'", "evolveSchema");
    options.evolvesSchema = true;
    round();
    assertThat(copyOf(second)).containsExactly("5|3|8");
  }

  @Test
  void aRefusedRowKeepsEveryTableAndThePosition() {
    String good = table("id INT PRIMARY KEY", "1");
    String bad = table("id INT PRIMARY KEY, v INT", "1, 1");
    round();
    target.execute("ALTER TABLE " + bad + " ADD CONSTRAINT " + bad + "_small CHECK (v < 5)");
    change("INSERT INTO " + good + " VALUES (2)", "UPDATE " + bad + " SET v = 9");

    assertThatThrownBy(this::round).hasMessageContaining("id='1'");
    assertThat(copyOf(good)).containsExactly("1");

    target.execute("ALTER TABLE " + bad + " DROP CONSTRAINT " + bad + "_small");
    round();
    assertThat(copyOf(good)).containsExactly("1", "2");
    assertThat(copyOf(bad)).containsExactly("1|9");
  }

  @Test
  void rowsThatTheCopyDidNotWriteAndATableWithNoKeyStopItBeforeItBegins() {
    String table = table("id INT PRIMARY KEY", "1");
    target.execute("CREATE TABLE " + table + " (id INT PRIMARY KEY)");
    target.execute("INSERT INTO " + table + " VALUES (7)");
    assertThatThrownBy(this::round)
        .hasMessageContaining("has rows, and is not a table that this copy");
    options.replaces = true;
    table("id INT");
    assertThatThrownBy(this::round).hasMessageContaining("has no primary key");
    assertThat(release()).isFalse();
    assertThat(copyOf(table)).containsExactly("7");

    tables.remove(1);
    round();
    assertThat(copyOf(table)).containsExactly("1");
  }

  @Test
  void aFirstRoundThatFailsLeavesNoSlotAndATableThatLosesItsKeyStaysWritable() {
    assumeTrue(source.product() == Product.POSTGRESQL, "only PostgreSQL holds anything");
    String table = table("id INT PRIMARY KEY, v DATE", "1, 'infinity'");
    assertThatThrownBy(this::round).hasMessageContaining("infinity");
    String name =
        target
            .rows("SELECT copy_name FROM isochron_changes WHERE target_table LIKE '%" + table + "'")
            .get(0);
    assertThat(source.count("pg_replication_slots WHERE slot_name LIKE '%" + name + "%'")).isZero();

    change("UPDATE " + table + " SET v = NULL");
    round();
    assertThat(source.count("pg_replication_slots WHERE slot_name LIKE '%" + name + "%'"))
        .isEqualTo(1);
    change("ALTER TABLE " + table + " DROP COLUMN id");
    assertThatThrownBy(this::round).hasMessageContaining("has no primary key");
    change("DELETE FROM " + table);
    assertThat(source.count(table)).isZero();
  }

  @Test
  void aSnapshotOnOneConnectionIsFixedBeforeItsFirstRead() throws SQLException {
    String table = table("id INT PRIMARY KEY", "1");
    try (Database reader = from.open()) {
      reader.session().rollback();
      reader.dialect().reads().beginSnapshot(reader.connection());
      change("INSERT INTO " + table + " VALUES (2)");
      assertThat(reader.count(table)).isEqualTo(1);
    }
  }

  @Test
  void ofTwoRunsFromOnePositionOnlyTheFirstToCommitChangesTheTarget() {
    assumeTrue(source.product() == Product.MYSQL, "a slot has one reader at a time");
    String table = table("id INT PRIMARY KEY, v INT", "1, 1");
    round();
    change("UPDATE " + table + " SET v = 2");

    try (ChangeCopier slow = new ChangeCopier(from, to, new JobOptions())) {
      Consumer<List<TableProgress>> overtake =
          progress -> {
            change("UPDATE " + table + " SET v = 3");
            round();
          };
      assertThatThrownBy(() -> slow.round(requests(), plan -> {}, overtake))
          .hasMessageContaining("Another run of this copy has moved its position");
    }
    assertThat(copyOf(table)).containsExactly("1|3");
  }
}
