package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.cli.cdap.Pause;
import dev.isochron.database.connect.driver.DriverObject;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.script.Script;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The pool reuses connections, and no borrower meets another's state. The servers say which session
 * is which.
 */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ConnectionReuseIT {
  private TestServer server;
  private DatabasePool pool;

  private void start(Product product) {
    server = product.server();
    pool =
        new DatabasePool(
            server.cheapConnectionSpec().through(server.driverClass()),
            getClass().getClassLoader());
  }

  @AfterEach
  void close() {
    if (pool != null) {
      pool.close();
    }
  }

  private static String value(Database database, String sql) throws SQLException {
    return database.list(sql, row -> String.valueOf(row.getString(1))).get(0);
  }

  private String id(Database database) throws SQLException {
    return value(
        database,
        switch (server.product()) {
          case POSTGRESQL -> "SELECT pg_backend_pid()";
          case H2 -> "SELECT SESSION_ID()";
          default -> "SELECT CONNECTION_ID()";
        });
  }

  private String nextId() throws SQLException {
    try (Database database = pool.open()) {
      return id(database);
    }
  }

  private long sessionsAmong(Set<String> ids) {
    String from =
        switch (server.product()) {
          case POSTGRESQL -> "pg_stat_activity WHERE pid";
          case H2 -> "information_schema.sessions WHERE session_id";
          default -> "information_schema.processlist WHERE id";
        };
    return server.count(from + " IN (" + String.join(", ", ids) + ")");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MYSQL", "MARIADB", "H2"})
  void readsAndLoadsShareOneSession(Product product) throws SQLException {
    start(product);
    Engine engine = new Engine(server);
    String source = server.table("id INT PRIMARY KEY, name VARCHAR(9)", "1, 'a'", "2, 'b'");
    String target = server.table("id INT PRIMARY KEY, name VARCHAR(9)");
    String first = nextId();

    engine.using(pool).write(engine.into(target), engine.read(ReadSpec.table(null, source)));

    assertThat(server.rows("SELECT id, name FROM " + target + " ORDER BY id"))
        .containsExactly("1|a", "2|b");
    assertThat(nextId()).isEqualTo(first);
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MYSQL", "H2"})
  void parallelBorrowersThatEachHoldTwoStayApartAndCloseWithThePool(Product product)
      throws Exception {
    start(product);
    Set<String> seen = ConcurrentHashMap.newKeySet();
    Set<String> lent = ConcurrentHashMap.newKeySet();
    Callable<Object> stream =
        () -> {
          for (int table = 0; table < 100; table++) {
            try (Database lease = pool.open();
                Database rows = pool.open()) {
              List<String> ids = List.of(id(lease), id(rows));
              seen.addAll(ids);
              assertThat(ids).allMatch(lent::add);
              ids.forEach(lent::remove);
            }
          }
          return null;
        };
    ExecutorService streams = Executors.newFixedThreadPool(4);
    for (Future<Object> result : streams.invokeAll(Collections.nCopies(4, stream))) {
      result.get();
    }
    streams.shutdown();

    assertThat(seen).hasSizeBetween(2, 8);
    assertThat(sessionsAmong(seen)).isEqualTo(seen.size());
    pool.close();
    Pause.until(() -> sessionsAmong(seen) == 0, Duration.ofSeconds(30));
    assertThat(sessionsAmong(seen)).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          POSTGRESQL | SELECT pg_try_advisory_lock(4712)               | SELECT count(*) FROM pg_locks WHERE pid = pg_backend_pid() AND locktype = 'advisory'
          POSTGRESQL | SET TIME ZONE 'Asia/Tokyo'                      | SHOW timezone
          POSTGRESQL | SELECT set_config('row_security', 'off', false) | SHOW row_security
          POSTGRESQL | SELECT 1; SET search_path = pg_catalog          | SHOW search_path
          POSTGRESQL | CREATE TEMP TABLE mine (n int)                  | SELECT to_regclass('mine')
          MYSQL      | SELECT GET_LOCK('reuse', 0)                     | SELECT IS_USED_LOCK('reuse') <=> CONNECTION_ID()
          MYSQL      | SET SESSION lock_wait_timeout = 7               | SELECT @@lock_wait_timeout
          MYSQL      | SELECT @mine := 7                               | SELECT @mine
          H2         | SET SCHEMA information_schema                   | SELECT CURRENT_SCHEMA
          H2         | SELECT SET(@mine, 7)                            | SELECT @mine
          """)
  void sessionStateDoesNotReachTheNextBorrower(Product product, String change, String look)
      throws SQLException {
    start(product);
    String before;
    // The look runs around the pool, so that only the change can cause an eviction.
    try (Database database = pool.open()) {
      before = unseen(database, look);
      database.connection().createStatement().execute(change);
      database.session().commit();
      assertThat(unseen(database, look)).isNotEqualTo(before);
    }
    try (Database database = pool.open()) {
      assertThat(unseen(database, look)).isEqualTo(before);
    }
  }

  private static String unseen(Database database, String sql) throws SQLException {
    Connection own = DriverObject.behind(database.connection()).as(Connection.class);
    return CatalogQuery.first(own, sql, row -> String.valueOf(row.getString(1)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          POSTGRESQL | SELECT concat(current_setting('transaction_isolation'), current_setting('transaction_read_only'))
          MYSQL      | SELECT CONCAT(@@transaction_isolation, @@transaction_read_only, @@autocommit)
          H2         | SELECT isolation_level FROM information_schema.sessions WHERE session_id = SESSION_ID()
          """)
  void theTransactionAndItsModesEndWithTheBorrower(Product product, String look)
      throws SQLException {
    start(product);
    String table = server.table("n INT");
    String first;
    String before;
    try (Database database = pool.open()) {
      first = id(database);
      before = value(database, look);
      database.session().rollback();
      database.connection().setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
      database.connection().setReadOnly(true);
      assertThat(value(database, look)).isNotEqualTo(before);
    }
    try (Database database = pool.open()) {
      assertThat(value(database, look)).isEqualTo(before);
      database.execute("INSERT INTO " + table + " VALUES (1)");
      database.connection().rollback(database.connection().setSavepoint());
    }
    try (Database database = pool.open()) {
      assertThat(id(database)).isEqualTo(first);
      assertThat(database.count(table)).isZero();
    }
  }

  @Test
  void aReadersBinaryResultsAndCachedStatementsEndWithIt() throws SQLException {
    start(Product.POSTGRESQL);
    String table = server.table("n float8", "1e20");
    String sql = "SELECT * FROM " + table;
    String first;
    try (Database database = pool.open()) {
      first = id(database);
      database.dialect().reads().forbidHiddenData(database.connection());
      PreparedStatement query = database.connection().prepareStatement(sql);
      database.dialect().reads().beforeStreaming(query);
      ResultSet row = query.executeQuery();
      row.next();
      assertThat(row.getString(1)).as("Java's spelling").isEqualTo("1.0E20");
      database.session().commit();
    }
    server.execute("ALTER TABLE " + table + " ADD other int");
    try (Database database = pool.open()) {
      // The driver would ask for binary from the sixth run on.
      for (int run = 0; run < 8; run++) {
        assertThat(value(database, sql)).isEqualTo("1e+20");
      }
      assertThat(value(database, "SHOW row_security")).isEqualTo("on");
      assertThat(id(database)).isEqualTo(first);
    }
  }

  private interface Use {
    void on(Database database) throws SQLException;
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MYSQL", "H2"})
  void anAbortATimeoutAFailureOrAScriptEndsTheSession(Product product) throws SQLException {
    start(product);
    String table = server.table("n INT");
    List<Use> uses =
        List.of(
            database -> database.session().abort(),
            database -> database.execute("DELETE FROM " + table, 5),
            database ->
                assertThatThrownBy(() -> database.count("iso_missing"))
                    .isInstanceOf(SQLException.class),
            database -> new Script("SELECT 1", false).run(database));
    for (Use use : uses) {
      String used;
      try (Database database = pool.open()) {
        used = id(database);
        use.on(database);
      }
      assertThat(nextId()).isNotEqualTo(used);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MYSQL"})
  void sessionsThatWereLostWhileIdleAreReplaced(Product product) throws SQLException {
    start(product);
    Set<String> lost;
    try (Database one = pool.open();
        Database other = pool.open()) {
      lost = Set.of(id(one), id(other));
    }
    lost.forEach(
        id ->
            server.execute(
                product == Product.MYSQL
                    ? "KILL " + id
                    : "SELECT pg_terminate_backend(" + id + ", 60000)"));

    try (Database database = pool.openAtOnce()) {
      assertThat(id(database)).isNotIn(lost);
    }
  }
}
