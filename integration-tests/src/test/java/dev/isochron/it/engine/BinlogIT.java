package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.table.Table;
import dev.isochron.fault.Category;
import dev.isochron.fault.FaultException;
import dev.isochron.it.servers.FlakyProxy;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.Servers;
import dev.isochron.it.servers.TestServer;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The keys that the real servers' binary logs give. It changes the servers' settings and logs. */
@Isolated
class BinlogIT {
  private static final String PAIR = "id INT PRIMARY KEY, v INT";

  private final Deque<AutoCloseable> open = new ArrayDeque<>();
  private TestServer server;
  private Statement administrator;

  @Retention(RetentionPolicy.RUNTIME)
  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB"})
  private @interface OnBoth {}

  private void use(Product product) throws SQLException {
    server = product.server();
    assumeTrue(server.backend().description().endsWith("started by the tests"));
    administrator = session();
  }

  private Statement session() throws SQLException {
    Connection connection =
        DriverManager.getConnection(server.url(), Servers.ADMINISTRATOR, Servers.PASSWORD);
    open.push(connection);
    return connection.createStatement();
  }

  private void run(String... statements) throws SQLException {
    for (String sql : statements) {
      administrator.execute(sql);
    }
  }

  private void setGlobal(String name, String value, String usual) throws SQLException {
    run("SET GLOBAL " + name + " = " + value);
    open.push(() -> run("SET GLOBAL " + name + " = " + usual));
  }

  private BinlogReader follow(String... tables) {
    return reader(server.cheapConnectionSpec(), tables).start();
  }

  private BinlogReader reader(ConnectionSpec.Builder spec, String... tables) {
    BinlogReader reader = new BinlogReader(server, spec, tables);
    open.push(reader);
    return reader;
  }

  @AfterEach
  void closeAll() throws Exception {
    while (!open.isEmpty()) {
      open.pop().close();
    }
  }

  @OnBoth
  void keysOfEveryTypeAreThoseThatAReadGives(Product product) throws SQLException {
    use(product);
    Map<String, String> tables = new LinkedHashMap<>();
    KeyCases.of(product)
        .forEach(
            (type, values) ->
                tables.put(server.table("a TEXT, k " + type + " PRIMARY KEY, z INT"), values));
    BinlogReader reader = follow(tables.keySet().toArray(String[]::new));
    run("SET sql_mode = 'ALLOW_INVALID_DATES'");
    List<String> expected = new ArrayList<>();
    for (Table table : reader.tables()) {
      String values = tables.get(table.name().table());
      run(
          "INSERT INTO %s (k) VALUES (%s)"
              .formatted(table.name().table(), values.replace(";", "), (")));
      assertThat(reader.keysOf(table)).hasSize(values.split(";", -1).length);
      expected.addAll(reader.keysOf(table));
    }

    assertThat(reader.round())
        .containsExactlyInAnyOrderElementsOf(expected)
        .contains(
            "PT-0.01S", "1582-10-10", "native 0000-00-00", "01000000", "18446744073709551615");
    assertThat(reader.round()).isEmpty();
  }

  @OnBoth
  void everyImageAndCompressionGivesOldAndNewKeys(Product product) throws SQLException {
    use(product);
    boolean isMysql = product == Product.MYSQL;
    String table =
        server.table(
            "j JSON, g POINT, t LONGTEXT, b VARCHAR(9), e INT AS (a + 1) VIRTUAL, a INT, PRIMARY KEY (a, b), "
                + (isMysql ? "KEY ((a * 2))" : "c VARCHAR(255) COMPRESSED, u BLOB UNIQUE"));
    String other = server.table(PAIR, "1, 1");
    // Over TLS on MySQL, and with the protocol's own compression asked for.
    BinlogReader reader =
        reader(server.connectionSpec().property("useCompression", "true"), table).start();
    for (String image : List.of("FULL", "NOBLOB", "MINIMAL", "MINIMAL")) {
      run(
          "SET binlog_row_image = " + image,
          "INSERT INTO %s (j, g, t, a, b) VALUES ('{\"k\": \"long\", \"l\": \"%s\"}', POINT(1, 2), REPEAT('x', 999), 1, 'p'), ('{\"k\": 1}', NULL, NULL, 2, 'q')"
              .formatted(table, "x".repeat(300)),
          "UPDATE " + other + " SET v = v + 1",
          "UPDATE " + table + " SET j = JSON_SET(j, '$.k', 2), b = IF(a = 1, 'r', b)",
          "BEGIN",
          "INSERT INTO " + table + " (a, b) VALUES (9, 'never')",
          "ROLLBACK",
          "DELETE FROM " + table);

      assertThat(reader.round())
          .as(image)
          .containsExactly("1|p", "2|q", "1|p", "1|r", "2|q", "1|r", "2|q");
      if (!image.equals("FULL")) {
        if (isMysql) {
          run(
              "SET binlog_row_value_options = PARTIAL_JSON, binlog_transaction_compression = "
                  + image.equals("MINIMAL"));
        } else {
          setGlobal("log_bin_compress", "ON", "OFF");
        }
      }
    }
    run("TRUNCATE " + table + " /* " + "x".repeat(300) + " */");
    assertThat(reader.round()).containsExactly(table);
  }

  @OnBoth
  void anEventOfSeveralPacketsIsRead(Product product) throws SQLException {
    use(product);
    String table = server.table("t LONGBLOB, u LONGBLOB, id INT PRIMARY KEY");
    BinlogReader reader = follow(table);
    run(
        "INSERT INTO "
            + table
            + " VALUES (REPEAT('x', 9000000), REPEAT('y', 9000000), 7), ('', '', 8)");

    assertThat(reader.round()).containsExactly("7", "8");
  }

  @OnBoth
  void aChangeWithNoKeyIsOneOfTheWholeTable(Product product) throws SQLException {
    use(product);
    String table = server.table("id INT PRIMARY KEY DEFAULT 5, v INT");
    String bystander = server.table(PAIR);
    String view = server.create("VIEW", "AS SELECT * FROM " + table);
    String elsewhere = server.newSchema() + "." + table;
    BinlogReader reader = follow(table, bystander);

    run(
        "CREATE TABLE " + elsewhere + " LIKE " + table,
        "INSERT INTO " + elsewhere + " VALUES (1, 1)",
        "TRUNCATE " + elsewhere);
    assertThat(reader.round()).isEmpty();
    run("SET binlog_row_image = MINIMAL", "INSERT INTO " + table + " (v) VALUES (1)");
    assertThat(reader.round()).isIn(List.of(table), List.of("5"));
    run("INSERT INTO " + table + " VALUES (1, 1)", "ALTER TABLE " + table + " ADD w TEXT FIRST");
    assertThat(reader.round()).containsExactly(table);
    run("SET binlog_format = STATEMENT", "UPDATE " + view + " SET v = 2");
    assertThat(reader.round()).containsExactly(table, bystander);
  }

  @OnBoth
  void cascadesReachThroughTablesThatAreNotFollowed(Product product) throws SQLException {
    use(product);
    String refers = PAIR + ", FOREIGN KEY (v) REFERENCES %s (id) %s";
    String top = server.table(PAIR, "1, 1", "2, 2");
    String middle =
        server.table(refers.formatted(top, "ON DELETE CASCADE ON UPDATE CASCADE"), "1, 1");
    String bottom = server.table(refers.formatted(middle, "ON DELETE SET NULL"), "1, 1");
    String renumbered = server.table(refers.formatted(top, "ON UPDATE CASCADE"), "1, 2");
    String restricted = server.table(refers.formatted(top, ""));
    BinlogReader reader = follow(bottom, renumbered, restricted);

    run("UPDATE " + top + " SET v = 7", "INSERT INTO " + top + " VALUES (3, 3)");
    assertThat(reader.round()).isEmpty();
    run("UPDATE " + top + " SET id = 4 WHERE id = 2");
    assertThat(reader.round()).containsExactly(renumbered);
    run("DELETE FROM " + top + " WHERE id = 1");
    assertThat(reader.round()).containsExactly(bottom);
    assertThat(server.rows("SELECT v FROM " + bottom)).containsExactly("null");

    String account = server.account("SELECT", bottom);
    assertThat(reader(server.cheapConnectionSpec().property("user", account), bottom).obstacles())
        .satisfiesExactly(
            fault -> assertThat(fault).contains("GRANT REPLICATION CLIENT"),
            fault -> assertThat(fault).contains("GRANT REPLICATION SLAVE"),
            fault -> assertThat(fault).contains(middle, "Grant SELECT"));
    run(
        "GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO " + account,
        "GRANT SELECT ON " + middle + " TO " + account,
        "GRANT SELECT ON " + top + " TO " + account);
    BinlogReader modest =
        reader(server.cheapConnectionSpec().property("user", account), bottom).start();
    run("DELETE FROM " + top + " WHERE id = 3");
    assertThat(modest.round()).containsExactly(bottom);
  }

  @OnBoth
  void anXaTransactionsKeysComeWhenItCommits(Product product) throws SQLException {
    use(product);
    String table = server.table(PAIR);
    BinlogReader reader = follow(table);
    run(
        "XA START 'aZ', 'b', 7",
        "INSERT INTO " + table + " VALUES (1, 1)",
        "XA END 'aZ', 'b', 7",
        "XA PREPARE 'aZ', 'b', 7");
    reader.round();
    assertThat(reader.round()).isEmpty();
    BinlogReader late = follow(table);
    run("XA COMMIT 'aZ', 'b', 7");

    assertThat(reader.round()).containsExactly("1");
    assertThat(reader.round()).isEmpty();
    assertThat(reader.position).contains("[]");
    assertThat(late.round()).isIn(List.of(table), List.of("1"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void thePositionWaitsForACommitThatIsLoggedAndNotYetVisible(boolean hasGtids) throws Exception {
    use(Product.MYSQL);
    if (hasGtids) {
      setGlobal("gtid_mode", "OFF_PERMISSIVE", "OFF");
      setGlobal("gtid_mode", "ON_PERMISSIVE", "OFF_PERMISSIVE");
    }
    String table = server.table(PAIR);
    BinlogReader reader = follow(table);
    Statement writer = session();
    run("INSERT INTO " + table + " VALUES (1, 1)");
    List<String> end = server.rows("SHOW BINARY LOG STATUS");
    // With this, the server also sends a transaction only after the delay.
    setGlobal("sync_binlog", "1", "0");
    setGlobal("binlog_group_commit_sync_delay", "500000", "0");
    FutureTask<Boolean> commit =
        new FutureTask<>(() -> writer.execute("INSERT INTO " + table + " VALUES (2, 2)"));
    new Thread(commit).start();
    while (server.rows("SHOW BINARY LOG STATUS").equals(end) && !commit.isDone()) {
      Thread.sleep(1);
    }
    reader.log.beforeSnapshot();
    assumeTrue(server.count(table) == 1, "the machine was too slow to meet the commit");

    assertThat(reader.read()).containsExactly("1", "2");
    commit.get();
    assertThat(reader.round()).containsExactly("2");
    assertThat(reader.round()).isEmpty();
  }

  @OnBoth
  void rotationIsFollowedAndALostPositionStops(Product product) throws Exception {
    use(product);
    String table = server.table(PAIR);
    BinlogReader reader = follow(table);
    String old = reader.position;
    run("INSERT INTO " + table + " VALUES (1, 1)", "FLUSH BINARY LOGS");
    setGlobal("binlog_checksum", "NONE", "CRC32");
    run("INSERT INTO " + table + " VALUES (2, 2)", "FLUSH BINARY LOGS");
    assertThat(reader.round()).containsExactly("1", "2");
    run("INSERT INTO " + table + " VALUES (3, 3)");
    assertThat(reader.round()).containsExactly("3");

    String[] parts = reader.position.split(" ", -1);
    assertLost(
        reader, reader.position.replace("-1 " + parts[1], "-1 99"), "belongs to the server 99");
    assertLost(reader, reader.position.replace(parts[3], "1000"), "has been reset");
    assertLost(reader, reader.position.replace(parts[2], "999:4"), "has been reset");
    String file = "binlog.%06d".formatted(Integer.parseInt(parts[2].split(":", -1)[0]));
    // MariaDB purges a file only once its own recovery can do without it.
    while (server.rows("SHOW BINARY LOGS").size() > 1) {
      run("FLUSH ENGINE LOGS", "PURGE BINARY LOGS TO '" + file + "'");
    }
    assertLost(reader, old, "purged");
  }

  private static void assertLost(BinlogReader reader, String position, String reason) {
    assertThatThrownBy(() -> reader.log.read(position, reader.tables(), reader))
        .hasMessageContainingAll(reason, "writeMode=replace");
  }

  @OnBoth
  void aCutConnectionIsNotTheEndOfTheLog(Product product) throws Exception {
    use(product);
    String table = server.table("id INT PRIMARY KEY, b LONGBLOB");
    FlakyProxy proxy = new FlakyProxy(server);
    open.push(proxy);
    BinlogReader reader = reader(proxy.plainConnectionSpec(), table).start();
    // More than the sockets on the way can hold.
    run(
        "INSERT INTO %s SELECT n, REPEAT('x', 300000) FROM %s"
            .formatted(table, server.numbers(100)));

    reader.onKey = proxy::reset;
    assertThatThrownBy(reader::round)
        .isInstanceOfSatisfying(
            FaultException.class,
            e -> assertThat(e.faults().get(0).category()).isEqualTo(Category.NETWORK))
        .hasMessageContaining("broke off");
    String start = reader.position;
    reader.onKey = () -> {};
    assertThat(reader.round()).hasSize(100);
    reader.position = start;
    reader.onKey = reader.log::close;
    assertThatThrownBy(reader::round).hasMessageContaining("broke off");
  }

  @OnBoth
  void obstaclesAreNamed(Product product) throws SQLException {
    use(product);
    String myisam = server.table(PAIR);
    run("ALTER TABLE " + myisam + " ENGINE = MyISAM");
    String sjis = server.table("k VARCHAR(9) CHARACTER SET sjis PRIMARY KEY");
    String emoji = server.table("k ENUM('😀') PRIMARY KEY");
    setGlobal("binlog_format", "MIXED", "ROW");

    assertThat(reader(server.cheapConnectionSpec(), myisam, sjis, emoji).obstacles())
        .satisfiesExactly(
            fault -> assertThat(fault).contains("is MIXED", "binlog_format=ROW"),
            fault -> assertThat(fault).contains(myisam, "ENGINE=InnoDB"),
            fault -> assertThat(fault).contains(sjis, "in sjis"),
            fault -> assertThat(fault).contains(emoji, "cannot be decoded exactly"));
  }

  @Test
  void aFilterAndAReplicaThatLogsNothingAreNamed() throws Exception {
    server = Servers.dedicated(Product.MARIADB, "--log-bin=binlog", "--binlog-ignore-db=other");
    open.push(server);
    administrator = session();
    // The thread that would connect is never started.
    run("CHANGE MASTER TO MASTER_HOST = '127.0.0.1'", "START SLAVE SQL_THREAD");

    assertThat(reader(server.cheapConnectionSpec(), server.table(PAIR)).obstacles())
        .satisfiesExactly(
            fault -> assertThat(fault).contains("(other)", "binlog_ignore_db"),
            fault -> assertThat(fault).contains("log_slave_updates=ON"));
  }
}
