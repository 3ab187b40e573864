package dev.isochron.it.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.script.Script;
import dev.isochron.it.engine.Engine;
import dev.isochron.it.servers.Feature;
import org.junit.jupiter.api.Test;

/** An action's SQL. */
class ScriptIT extends Scenarios {
  private long run(String sql, boolean holdsSecret) {
    ConnectionSpec.Builder connection = server.connectionSpec();
    Dialect.forUrl(server.url()).scripts().driverProperties().forEach(connection::property);
    try (Database database = new Engine(connection.through(server.driverClass())).open()) {
      return new Script(sql, holdsSecret).run(database);
    }
  }

  @Test
  void severalStatementsRunAndASemicolonInTextIsText() {
    String table = server.table("id INT PRIMARY KEY, s VARCHAR(9)", "1, 'old'");

    run(
        "DELETE FROM %1$s WHERE id = 1; INSERT INTO %1$s (id, s) VALUES (2, 'a;b?');"
            .formatted(table),
        false);

    assertThat(server.rows("SELECT id, s FROM " + table)).containsExactly("2|a;b?");
  }

  @Test
  void changedRowsAreCounted() {
    String table = server.table("id INT PRIMARY KEY", "1", "2", "3");

    assertThat(run("DELETE FROM " + table + " WHERE id > 1", false)).isEqualTo(2);
  }

  @Test
  void aLaterStatementsFailureUndoesTheEarlierOnes() {
    needs(Feature.TRANSACTIONS);
    String table = server.table("id INT PRIMARY KEY", "1");

    assertThat(
            faultOf(
                () -> run("DELETE FROM " + table + " WHERE id = 1; DELETE FROM nowhere", false)))
        .containsExactly("query");
    assertThat(server.count(table)).isEqualTo(1);
  }

  @Test
  void anErrorDoesNotQuoteAQueryThatHoldsASecret() {
    Throwable failure = catchThrowable(() -> run("DELETE FROM hunter2", true));

    assertThat(failure).hasMessageContaining("The query failed");
    assertThat(failure.getMessage()).doesNotContainIgnoringCase("hunter2");
  }
}
