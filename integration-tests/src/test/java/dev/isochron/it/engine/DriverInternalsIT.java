package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.connect.driver.DriverInternals;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the user is told when a driver lacks a private member that the engine looks for. */
class DriverInternalsIT {
  private static List<String> warnings(EngineLog log) {
    return log.lines().stream()
        .filter(line -> line.contains("WARN " + DriverInternals.class.getName()))
        .toList();
  }

  @Test
  void aMissingMemberOfTheVendorsDriverIsReportedOnce() {
    Object connection = Product.POSTGRESQL.server().backend().console().connection();
    EngineLog log = new EngineLog();
    for (String vendor : List.of("com.mysql.", "org.postgresql.", "org.postgresql.")) {
      assertThat(
              new DriverInternals(vendor)
                  .read(connection, "gone", String.class, "this is lost to " + vendor))
          .isEmpty();
    }

    assertThat(warnings(log))
        .singleElement()
        .asString()
        .contains(
            "org.postgresql.jdbc.PgConnection has no gone, so this is lost to org.postgresql.");
  }

  @Test
  void aMemberThatExactnessNeedsStopsTheWork() {
    assertThatThrownBy(
            () -> DriverInternals.require("", "gone", String.class, "values would change"))
        .isInstanceOf(SQLException.class)
        .hasMessageContaining("has no gone, so values would change");
  }

  /** A warning comes only once, so this looks at the whole log. */
  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MYSQL", "MARIADB", "MSSQL", "REDSHIFT", "H2"})
  void theBundledDriversLackNothing(Product product) {
    TestServer server = product.server();
    assertThat(new Engine(server).read(ReadSpec.table(null, server.table("n INT", "1"))))
        .hasSize(1);

    assertThat(warnings(EngineLog.whole())).allMatch(line -> line.contains("has no gone"));
  }
}
