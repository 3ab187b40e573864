package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.it.servers.Product;
import dev.isochron.transfer.copy.CopyPlan;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Rounds that use an earlier one's plan, between real MySQL and PostgreSQL. */
@ParameterizedClass
@CsvSource({"POSTGRESQL, MYSQL", "MYSQL, POSTGRESQL"})
class StandingPlanIT extends FollowedTables {
  StandingPlanIT(Product first, Product second) {
    super(first, second);
  }

  private String standing() {
    String table = table("id INT PRIMARY KEY, v INT NOT NULL", "1, 1");
    nextRound();
    nextRound();
    return table;
  }

  @Test
  void aPlanServesUntilATableIsAlteredOrJoins() {
    String table = standing();
    List<CopyPlan> plans = new ArrayList<>();
    for (int id = 2; id < 4; id++) {
      change("INSERT INTO " + table + " VALUES (" + id + ", 0)");
      copier.nextRound(requests(), plans::add, progress -> {});
    }
    assertThat(plans.get(1)).isSameAs(plans.get(0));

    change("ALTER TABLE " + table + " ADD COLUMN w INT DEFAULT 8");
    target.execute("ALTER TABLE " + table + " ADD COLUMN w INT");
    nextRound();
    assertThat(copyOf(table)).containsExactly("1|1|8", "2|0|8", "3|0|8");

    String second = table("id INT PRIMARY KEY", "5");
    nextRound();
    assertThat(copyOf(second)).containsExactly("5");

    change("TRUNCATE TABLE " + table);
    nextRound();
    assertThat(copyOf(table)).isEmpty();
  }

  @Test
  void aDroppedTargetIsCopiedAgainWithItsNextChange() {
    String table = standing();

    target.execute("DROP TABLE " + table);
    change("INSERT INTO " + table + " VALUES (2, 2)");

    assertThat(nextRound().notes()).singleElement().asString().contains("target was missing");
    assertThat(copyOf(table)).containsExactly("1|1", "2|2");
  }

  @Test
  void anObstacleThatHasComeSinceStopsTheRound() {
    String table = standing();

    change(
        source.product() == Product.MYSQL
            ? "ALTER TABLE " + table + " ENGINE = MyISAM"
            : "ALTER TABLE " + table + " REPLICA IDENTITY NOTHING");

    assertThatThrownBy(this::nextRound).hasMessageContainingAll(table, "ALTER TABLE");
  }
}
