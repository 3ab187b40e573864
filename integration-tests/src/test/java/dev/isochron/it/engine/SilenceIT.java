package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.isochron.database.connect.Session;
import dev.isochron.database.connect.driver.DriverInternals;
import dev.isochron.database.connect.driver.DriverObject;
import dev.isochron.database.connect.driver.ServerSession;
import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.connect.login.Timing;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.Dialect;
import dev.isochron.it.servers.FlakyProxy;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import dev.isochron.it.standins.Overlay;
import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import jdk.net.ExtendedSocketOptions;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Connections that go silent are cut, and calls that are only slow are not. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class SilenceIT {

  private static final String SERVER_WAITS = "the server is itself waiting for this client";

  /** More than it takes to cut a connection. */
  private static final int MANY_CHECKS = 6;

  private TestServer server;
  private FlakyProxy proxy;
  private Database database;
  private Session session;

  private void proxy(Product product) throws IOException {
    server = product.server();
    proxy = new FlakyProxy(server);
  }

  private void open(ConnectionSpec.Builder spec) {
    spec.timing(Timing.CHECK_INTERVAL, Duration.ofMillis(60))
        .timing(Timing.UNREACHABLE_TIMEOUT, Duration.ZERO);
    database = new Engine(spec.through(server.driverClass())).open();
    session = database.session();
  }

  private void open(Product product) throws IOException {
    proxy(product);
    open(proxy.connectionSpec());
  }

  @AfterEach
  void close() throws IOException {
    if (proxy != null) {
      proxy.close();
    }
    if (database != null) {
      database.close();
    }
  }

  private String value(String query) throws SQLException {
    try (PreparedStatement statement = session.connection().prepareStatement(query);
        ResultSet row = statement.executeQuery()) {
      row.next();
      return row.getString(1);
    }
  }

  private int update(String sql) throws SQLException {
    try (Statement statement = session.connection().createStatement()) {
      return statement.executeUpdate(sql);
    }
  }

  private void assertCut(ThrowingCallable call, String finding) {
    SQLException failure = catchThrowableOfType(SQLException.class, call);

    assertThat((Throwable) failure).isNotNull();
    assertThat(session.explain(failure)).startsWith("The connection was lost").contains(finding);
    assertThat(session.isLost(failure)).isTrue();
  }

  private static <T> FutureTask<T> inBackground(Callable<T> call) {
    FutureTask<T> task = new FutureTask<>(call);
    new Thread(task).start();
    return task;
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB", "POSTGRESQL"})
  void aSessionThatTheServerHasForgottenIsCut(Product product) throws Exception {
    open(product);
    boolean isPostgres = product == Product.POSTGRESQL;
    String id = value(isPostgres ? "SELECT pg_backend_pid()" : "SELECT CONNECTION_ID()");
    proxy.blackHole();
    server.execute(isPostgres ? "SELECT pg_terminate_backend(" + id + ", 60000)" : "KILL " + id);

    assertCut(() -> value("SELECT 1"), "the server no longer has its session");
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB", "POSTGRESQL"})
  void aStreamThatStopsIsCut(Product product) throws Exception {
    open(product);
    String ten = server.table("n INT", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9");
    // 100 MB, which no buffer on the way can hold.
    PreparedStatement statement =
        session
            .connection()
            .prepareStatement(
                "SELECT REPEAT('x', 10000) FROM %1$s a, %1$s b, %1$s c, %1$s d".formatted(ten));
    statement.setFetchSize(database.dialect().session().fetchSize(10));
    ResultSet rows = statement.executeQuery();
    assertThat(session.next(rows)).isTrue();
    proxy.blackHole();

    assertCut(
        () -> {
          while (session.next(rows)) {
            assertThat(rows.getString(1)).hasSize(10_000);
          }
        },
        SERVER_WAITS);
  }

  /** With MySQL this is over TLS, whose sockets will not close while a write is stuck. */
  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB", "POSTGRESQL"})
  void aWriteThatBlocksIsCutAndItsLocksAreFreed(Product product) throws Exception {
    open(product);
    String table = server.table("id INT PRIMARY KEY, body TEXT");
    update("INSERT INTO " + table + " VALUES (1, 'lost')");
    PreparedStatement insert =
        session.connection().prepareStatement("INSERT INTO " + table + " VALUES (2, ?)");
    insert.setString(1, "x".repeat(8 << 20));
    proxy.blackHole();

    assertCut(insert::executeUpdate, SERVER_WAITS);

    server.execute("INSERT INTO " + table + " VALUES (1, 'again')");
    assertThat(server.rows("SELECT id, body FROM " + table)).containsExactly("1|again");
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB", "POSTGRESQL"})
  void aCommitWhoseReplyNeverComesIsCut(Product product) throws Exception {
    proxy(product);
    open(proxy.plainConnectionSpec().initQuery("SELECT 'own query'"));
    String table = server.table("id INT");
    update("INSERT INTO " + table + " VALUES (7)");
    proxy.blackHoleAfter("COMMIT");

    assertCut(session::commit, SERVER_WAITS);

    assertThat(server.rows("SELECT id FROM " + table)).containsExactly("7");
    assertThat(proxy.timesHeard("'own query'")).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB", "POSTGRESQL", "REDSHIFT", "MSSQL"})
  void aServerThatCannotBeReachedIsGivenUp(Product product) throws Exception {
    proxy(product);
    open(proxy.connectionSpec());
    proxy.refuse();
    proxy.blackHole();

    assertCut(() -> value("SELECT 1"), "the server cannot be reached");
  }

  @ParameterizedTest
  @EnumSource(names = {"REDSHIFT", "MSSQL"})
  void aWriteToAServerThatCannotBeReachedIsGivenUp(Product product) throws Exception {
    open(product);
    proxy.refuse();
    proxy.blackHole();

    assertCut(() -> update("SELECT '" + "x".repeat(8 << 20) + "'"), "the server cannot be reached");
  }

  /** As when a load balancer sends the second connection elsewhere. */
  @Test
  void anotherServerKnowsNothingOfASession() throws SQLException {
    Connection mysql = Product.MYSQL.server().backend().console().connection();
    Connection mariadb = Product.MARIADB.server().backend().console().connection();
    ServerSession known = Dialect.forUrl("jdbc:mysql://h").session().identify(mysql).orElseThrow();

    assertThat(known.activity(mysql, Duration.ZERO)).isEqualTo(ServerSession.Activity.WORKING);
    assertThat(known.activity(mariadb, Duration.ZERO)).isEqualTo(ServerSession.Activity.UNKNOWN);
  }

  /** A pooler greets its clients with ids that are not the server's. */
  @Test
  void aSessionUnderAnotherIdIsNotAskedAbout() throws SQLException {
    server = Product.POSTGRESQL.server();
    Connection pooled =
        Overlay.of(
            org.postgresql.core.BaseConnection.class,
            server.backend().console().connection(),
            new Object() {
              public int getBackendPID() {
                return -1;
              }
            });

    assertThat(Dialect.forUrl(server.url()).session().identify(pooled)).isEmpty();
  }

  @Test
  void silenceInTheSetUpIsCutAndTriedAgain() throws Exception {
    proxy(Product.POSTGRESQL);
    proxy.blackHoleAfter("'own query'");

    open(
        proxy
            .plainConnectionSpec()
            .initQuery("SELECT 'own query'")
            .retryTimeout(Duration.ofMinutes(1)));

    assertThat(proxy.timesHeard("'own query'")).isEqualTo(2);
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB", "POSTGRESQL"})
  void waitingForALockIsNotCut(Product product) throws Exception {
    open(product);
    String table = server.table("id INT PRIMARY KEY", "1");
    try (Connection holder =
        DriverManager.getConnection(server.url(), server.user(), server.password())) {
      holder.setAutoCommit(false);
      holder.createStatement().execute("SELECT id FROM " + table + " FOR UPDATE");
      FutureTask<Integer> waiting = inBackground(() -> update("DELETE FROM " + table));

      proxy.awaitConnections(MANY_CHECKS);
      holder.rollback();

      assertThat(waiting.get()).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MYSQL      | SELECT 7 + SLEEP(0.8)
          POSTGRESQL | SELECT 7 FROM pg_sleep(0.8)
          """)
  void aSlowQueryIsNotCut(Product product, String query) throws Exception {
    open(product);

    assertThat(value(query)).isEqualTo("7");
  }

  @Test
  void aServerWithNoRoomForASecondConnectionIsWaitedFor() throws Exception {
    proxy(Product.POSTGRESQL);
    String role = server.create("ROLE", "LOGIN PASSWORD 'crowded'");
    open(proxy.connectionSpec().property("user", role).property("password", "crowded"));
    server.execute("ALTER ROLE " + role + " CONNECTION LIMIT 1");
    server.execute("SELECT pg_advisory_lock(4711)");
    FutureTask<String> waiting = inBackground(() -> value("SELECT 7 FROM pg_advisory_lock(4711)"));

    proxy.awaitConnections(MANY_CHECKS);
    server.execute("SELECT pg_advisory_unlock(4711)");

    assertThat(waiting.get()).isEqualTo("7");
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB", "POSTGRESQL", "REDSHIFT", "MSSQL"})
  void aResetCountsAsLostAndAMistakeDoesNot(Product product) throws Exception {
    open(product);
    Statement statement = session.connection().createStatement();
    SQLException mistake =
        catchThrowableOfType(
            SQLException.class, () -> statement.execute("DELETE FROM iso_missing"));
    session.rollback();
    proxy.reset();
    SQLException reset = catchThrowableOfType(SQLException.class, () -> value("SELECT 1"));
    SQLException afterwards = catchThrowableOfType(SQLException.class, () -> value("SELECT 1"));

    assertThat(session.isLost(mistake)).isFalse();
    assertThat(session.isLost(reset)).isTrue();
    assertThat(session.isLost(afterwards)).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"MYSQL, 60", "MARIADB, 60", "POSTGRESQL, 60", "REDSHIFT, 60", "MSSQL, 30"})
  void keepAliveProbesStartEarly(Product product, int seconds) throws Exception {
    server = product.server();
    open(server.connectionSpec());
    Socket socket =
        DriverInternals.require(
            DriverObject.behind(session.connection()).as(Object.class),
            database.dialect().session().socketPath().orElseThrow(),
            Socket.class,
            "this test cannot run");

    assertThat(socket.getKeepAlive()).isTrue();
    assertThat(socket.getOption(ExtendedSocketOptions.TCP_KEEPIDLE)).isEqualTo(seconds);
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB"})
  void theServerWaitsForASlowConsumer(Product product) throws SQLException {
    server = product.server();
    open(server.connectionSpec());
    PreparedStatement statement =
        session.connection().prepareStatement("SELECT @@net_write_timeout");
    statement.setFetchSize(database.dialect().session().fetchSize(10));
    ResultSet row = statement.executeQuery();

    assertThat(session.next(row)).isTrue();
    assertThat(row.getInt(1)).isEqualTo(2_147_483);
    row.close();
  }
}
