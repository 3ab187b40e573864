package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.changes.ChangeSource;
import dev.isochron.database.changes.ChangedKeys;
import dev.isochron.database.changes.ChangedRows;
import dev.isochron.database.changes.KeyShare;
import dev.isochron.database.dialect.ChangeLog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.read.MultiTableSnapshot;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.table.Table;
import dev.isochron.fault.FaultException;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A key from a real server's log finds its row, whatever its type. One that did not would delete
 * it.
 */
class KeySearchIT {
  private static Map<String, List<String>> casesOf(TestServer server) {
    Map<String, List<String>> cases = new LinkedHashMap<>();
    if (server.product() != Product.POSTGRESQL) {
      KeyCases.of(server.product())
          .forEach((type, values) -> cases.put(type, List.of(values.split(";", -1))));
      return cases;
    }
    for (String[] type : KeyCases.ofPostgres(server)) {
      cases.put(type[0], List.of(type[1], type[2]));
    }
    String pair = server.create("TYPE", "AS (n int, w text)");
    cases.put(server.create("DOMAIN", "AS " + pair), List.of("'(1,a)'", "'(2,)'"));
    return cases;
  }

  @ParameterizedTest
  @CsvSource({"POSTGRESQL, jsonb", "MYSQL, BIT(9) BIT(64)", "MARIADB, BIT(9) BIT(64)"})
  void aloneOrAmongOthersAndAsAPartOfAKey(Product product, String refused) throws SQLException {
    TestServer server = product.server();
    Map<String, List<String>> cases = casesOf(server);
    Map<Table, String> types = new LinkedHashMap<>();
    try (DatabasePool pool = Copies.poolOf(server);
        ChangeLog log = ChangeSource.open(pool, server.newName())) {
      Set<String> refusals = new LinkedHashSet<>();
      for (String type : cases.keySet()) {
        for (String key : List.of("k", "n, k")) {
          String name = server.table("k " + type + ", n INT, PRIMARY KEY (" + key + ")");
          try (Database source = pool.open()) {
            Table table = source.table(null, name);
            ChangeSource.require(source, List.of(table));
            types.put(table, type);
          } catch (FaultException e) {
            refusals.add(type);
          }
        }
      }
      assertThat(refusals).containsExactly(refused.split(" "));

      try {
        String position = log.start(List.copyOf(types.keySet()));
        change(server, types, type -> cases.get(type).subList(0, 1));
        position = assertAllAreFound(server, pool, log, position, types);
        change(server, types, cases::get);
        assertAllAreFound(server, pool, log, position, types);
      } finally {
        log.release();
      }
    }
  }

  private static void change(
      TestServer server, Map<Table, String> types, Function<String, List<String>> values)
      throws SQLException {
    try (Connection writer =
            DriverManager.getConnection(server.url(), server.user(), server.password());
        Statement statement = writer.createStatement()) {
      if (server.product() != Product.POSTGRESQL) {
        statement.execute("SET sql_mode = 'ALLOW_INVALID_DATES'");
      }
      for (Map.Entry<Table, String> each : types.entrySet()) {
        String name = each.getKey().name().table();
        statement.execute("DELETE FROM " + name);
        statement.execute(
            "INSERT INTO %s VALUES (%s, 1)"
                .formatted(name, String.join(", 1), (", values.apply(each.getValue()))));
      }
    }
  }

  private static String assertAllAreFound(
      TestServer server,
      DatabasePool pool,
      ChangeLog log,
      String position,
      Map<Table, String> types) {
    ChangedKeys keys = new ChangedKeys();
    log.beforeSnapshot();
    String next = log.read(position, List.copyOf(types.keySet()), keys);
    List<String> misses = new ArrayList<>();
    types.forEach(
        (table, type) -> {
          ReadPlan plan;
          try (Database source = pool.open()) {
            plan = ReadSpec.of(table).numSplits(1).plan(source);
          }
          KeyShare share = keys.sharesOf(table, 1).get(0);
          try (ChangedRows rows = new ChangedRows(MultiTableSnapshot.none(pool), plan, share)) {
            long found = 0;
            while (rows.nextRow() != null) {
              found++;
            }
            if (found != server.count(table.name().table()) || !rows.goneKeys().isEmpty()) {
              misses.add(
                  "%s in %s: %d found, %d gone"
                      .formatted(type, table.key(), found, rows.goneKeys().size()));
            }
          } catch (FaultException e) {
            misses.add("%s in %s: %s".formatted(type, table.key(), e.getMessage()));
          }
        });
    assertThat(misses).isEmpty();
    return next;
  }

  @Test
  void aDomainOverAnEnumIsRefusedBeforeAnyRowMoves() {
    TestServer server = Product.POSTGRESQL.server();
    String inner = server.create("DOMAIN", "AS " + server.create("TYPE", "AS ENUM ('a')"));
    String table = server.table("k " + server.create("DOMAIN", "AS " + inner) + " PRIMARY KEY");

    try (DatabasePool pool = Copies.poolOf(server);
        Database source = pool.open()) {
      assertThatThrownBy(() -> ChangeSource.require(source, List.of(source.table(null, table))))
          .hasMessageContainingAll("'k'", "domain over an enum");
    }
  }
}
