package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.connect.login.Isolation;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.script.Script;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.database.write.plan.Operation;
import dev.isochron.it.conformance.Zones;
import dev.isochron.it.servers.DriverVersion;
import dev.isochron.it.servers.PgBouncer;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import io.cdap.cdap.api.data.format.StructuredRecord;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Through a real PgBouncer in transaction mode. Each test ends by checking every pooled session.
 */
class PoolerIT {
  private static final String COLUMNS =
      "id int PRIMARY KEY, span interval, at timestamptz, note text";
  private static final String LEFT_BEHIND =
      """
      SELECT name FROM pg_settings WHERE source = 'session'
        AND name NOT IN ('TimeZone', 'DateStyle', 'application_name', 'client_encoding')
      UNION ALL SELECT 'time zone' WHERE current_setting('TimeZone') <> 'Asia/Kathmandu'
      UNION ALL SELECT statement FROM pg_prepared_statements
      UNION ALL SELECT 'lock' FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()
      """;

  private TestServer direct;
  private TestServer pooler;

  static List<DriverVersion> drivers() {
    // That one cannot log in to PgBouncer, whose spelling of DateStyle it refuses.
    return DriverVersion.all(Product.POSTGRESQL).stream()
        .filter(driver -> !driver.version().equals("42.2.0"))
        .toList();
  }

  /** Looking at the pool also fills it, so that transactions have sessions to move between. */
  @BeforeEach
  @AfterEach
  void nothingIsLeftInThePool() throws Exception {
    direct = Product.POSTGRESQL.server();
    pooler = PgBouncer.server();
    Zones.in("Asia/Kathmandu", () -> assertThat(leftInSessions(PgBouncer.POOL_SIZE)).isEmpty());
  }

  /** Each client keeps its session while the next one looks. */
  private List<String> leftInSessions(int count) {
    try (Connection client =
        DriverManager.getConnection(
            pooler.urlWithAccount() + "&prepareThreshold=0&assumeMinServerVersion=9.4")) {
      client.setAutoCommit(false);
      List<String> left =
          new ArrayList<>(
              CatalogQuery.list(client, LEFT_BEHIND, List.of(), row -> row.getString(1)));
      if (count > 1) {
        left.addAll(leftInSessions(count - 1));
      }
      client.rollback();
      return left;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private Engine engine(ConnectionSpec.Builder connection) {
    return new Engine(connection.through(pooler.driverClass()));
  }

  @ParameterizedTest
  @MethodSource("drivers")
  void aSplitReadAndAtomicLoadsAreExact(DriverVersion driver) {
    String from = direct.table(COLUMNS);
    direct.execute(
        "INSERT INTO "
            + from
            + " SELECT n, n * interval '-1 mon 2.5 s', now() + n * interval '1 day', n FROM generate_series(1, 3000) n");
    Engine engine =
        engine(pooler.connectionSpec().isolation(Isolation.TRANSACTION_REPEATABLE_READ))
            .through(driver.loader());

    List<StructuredRecord> records =
        engine.read(
            ReadSpec.table(null, from).numSplits(2).consistency(ReadSpec.Consistency.ALWAYS));

    assertThat(records).extracting(record -> record.get("span")).contains("P-1MT2.5S");
    for (Route route : Route.values()) {
      String to = direct.table(COLUMNS, "1, NULL, NULL, 'old'");
      engine
          .by(route)
          .run(
              LoadSpec.into(null, to).mode(LoadSpec.Mode.ATOMIC).operation(Operation.UPSERT),
              records);
      assertThat(direct.count(from + " NATURAL JOIN " + to)).isEqualTo(3000);
    }
  }

  @Test
  void settingsHoldInEveryTransaction() throws SQLException {
    String schema = direct.newSchema();
    ConnectionSpec.Builder connection =
        pooler
            .connectionSpec()
            .initQuery(
                "SET search_path = "
                    + schema
                    + " -- ours\n; SELECT 1; /* and */ set session iso.tenant = 'a;b'")
            .isolation(Isolation.TRANSACTION_SERIALIZABLE);
    String settings =
        "SELECT concat_ws(' ', current_schema, current_setting('iso.tenant'), current_setting('transaction_isolation'), current_setting('TimeZone'), interval '1 day')";

    try (Database database = engine(connection).open()) {
      for (int turn = 0; turn < PgBouncer.POOL_SIZE; turn++) {
        database.connection().rollback(database.connection().setSavepoint());
        assertThat(database.list(settings, row -> row.getString(1)))
            .containsExactly(schema + " a;b serializable UTC P1D");
        database.session().commit();
      }
    }
  }

  @Test
  void aStatementThatRefusesTransactionsRuns() {
    String table = direct.table("id int", "1", "2");

    try (Database database = engine(pooler.connectionSpec()).open()) {
      new Script("VACUUM ANALYZE " + table, false).run(database);
    }

    assertThat(direct.rows("SELECT reltuples FROM pg_class WHERE relname = '" + table + "'"))
        .containsExactly("2");
  }

  @Test
  void aSettingThatCannotBeKeptToItsTransactionIsRefused() {
    assertThatThrownBy(
            () ->
                engine(
                        pooler
                            .connectionSpec()
                            .initQuery("SELECT set_config('work_mem', '1MB', false)"))
                    .open())
        .hasMessageContaining("Write it as SET");
    assertThatThrownBy(
            () ->
                engine(pooler.connectionSpec().autoCommit(true))
                    .read(ReadSpec.query("SELECT 1 AS n")))
        .hasMessageContaining("enableAutoCommit");
    try (Database database =
        engine(pooler.connectionSpec().initQuery("SET work_mem = '1MB'")).open()) {
      assertThatThrownBy(() -> new Script("VACUUM " + direct.table("id int"), false).run(database))
          .hasMessageContaining("ALTER ROLE");
    }
  }
}
