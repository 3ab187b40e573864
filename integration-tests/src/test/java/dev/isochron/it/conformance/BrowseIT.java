package dev.isochron.it.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.metadata.Listing;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.stage.record.RecordCursor;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a connector asks of a database. */
class BrowseIT extends Scenarios {
  @Test
  void aTableIsListedInOneSchema() throws SQLException {
    String table = server.table("v INT");
    List<Listing.Entry> found = new ArrayList<>();

    try (Database database = engine.open()) {
      database.beginReading();
      Listing listing = database.dialect().listing();
      for (String schema : listing.schemas(database.connection())) {
        listing.tables(database.connection(), schema).entrySet().stream()
            .filter(entry -> entry.getKey().equalsIgnoreCase(table))
            .forEach(entry -> found.add(entry.getValue()));
      }
      assertThat(listing.tables(database.connection(), "%")).isEmpty();
    }

    assertThat(found).containsExactly(Listing.Entry.TABLE);
  }

  @Test
  void aSampleEndsAtItsLimitOrWithTheTable() {
    String table = server.table("s VARCHAR(9)", "'a'", "'b'", "'c'");

    assertThat(sample(table, 2)).hasSize(2).isSubsetOf("a", "b", "c");
    assertThat(sample(table, 9)).containsExactlyInAnyOrder("a", "b", "c");
  }

  private List<String> sample(String table, int limit) {
    try (Database database = engine.open()) {
      ReadPlan plan = ReadSpec.table(null, table).numSplits(1).plan(database);
      String field = plan.fields().get(0).name();
      return RecordCursor.sample(database, plan, limit).stream()
          .map(record -> record.<String>get(field))
          .toList();
    }
  }
}
