package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isochron.database.dialect.Database;
import dev.isochron.it.servers.Product;
import dev.isochron.transfer.copy.ChangeCopier;
import dev.isochron.transfer.copy.ChangeRelease;
import dev.isochron.transfer.copy.JobOptions;
import dev.isochron.transfer.copy.TableRequest;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** What a copy of changes makes of its settings, between real MySQL and PostgreSQL. */
@ParameterizedClass
@CsvSource({"POSTGRESQL, MYSQL", "MYSQL, POSTGRESQL"})
class ChangeSettingsIT extends FollowedTables {
  ChangeSettingsIT(Product first, Product second) {
    super(first, second);
  }

  @Test
  void aTableIsCopiedWholeWhenItsValuesAreToGoElsewhereOrOtherwise() {
    String table = table("id INT PRIMARY KEY, v INT", "1, 5");
    round();

    options.loadRules = options.loadRules.with(ZoneOffset.ofHours(2));
    assertThat(round().notes()).singleElement().asString().contains("other settings");

    options.renames = Map.of("v", "w");
    options.evolvesSchema = true;
    round();
    assertThat(copyOf(table)).containsExactly("1|null|5");
  }

  @Test
  void aConditionMayDependOnlyOnItsRow() {
    String table = table("id INT PRIMARY KEY, now DATE, selected VARCHAR(9)", "1, NULL, 'a'");
    for (String where :
        List.of("now < NOW()", "now < current_date", "id IN (SELECT 1 FROM " + table + ")")) {
      options.where = where;
      assertThatThrownBy(this::round).hasMessageContaining("depends on the clock");
    }

    options.where = "now IS NULL AND selected <> 'now()'";
    round();
    assertThat(copyOf(table)).containsExactly("1|null|a");
  }

  @Test
  void aRowThatOnlyTheTargetRefusesPointsToItsDefinition() {
    String table = table("id INT PRIMARY KEY, v INT", "1, 1");
    target.execute("CREATE TABLE " + table + " (id INT PRIMARY KEY, v INT UNIQUE)");
    round();
    change("INSERT INTO " + table + " VALUES (2, 1)");

    assertThatThrownBy(this::round).hasMessageContainingAll("id='2'", "drop the target's table");

    target.execute("DROP TABLE " + table);
    round();
    assertThat(copyOf(table)).containsExactly("1|1", "2|1");
  }

  @Test
  void anotherSourceDoesNotMakeTheCopyForgetItsSlot() {
    assumeTrue(source.product() == Product.POSTGRESQL, "only PostgreSQL holds anything");
    String table = table("id INT PRIMARY KEY", "1");
    round();
    String name =
        target
            .rows("SELECT copy_name FROM isochron_changes WHERE target_table LIKE '%" + table + "'")
            .get(0);
    String other = target.table("id INT PRIMARY KEY", "2");
    List<TableRequest> wrong;
    try (Database database = to.open()) {
      wrong = List.of(new TableRequest(database.table(null, other), table, options));
    }

    assertThatThrownBy(() -> new ChangeRelease(to, to).stop(wrong, new JobOptions()))
        .hasMessageContainingAll("another source", name);

    options.replaces = true;
    try (ChangeCopier moved = new ChangeCopier(to, to, new JobOptions())) {
      assertThat(moved.round(wrong, plan -> {}, progress -> {}).notes())
          .anyMatch(note -> note.contains("slot and a publication named " + name));
    }
    assertThat(copyOf(table)).containsExactly("2");
    round();
  }
}
