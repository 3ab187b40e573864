package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.script.Script;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.Secrets;
import dev.isochron.it.servers.ClosedPort;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import dev.isochron.support.run.RunFailure;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.logging.Handler;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No password reaches an error or a log. {@code RunCommandIT} checks the same for whole runs. */
class SecretsIT {
  private static final String SECRET = "hunter2Zq";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POSTGRESQL | jdbc:postgresql://127.0.0.1:CLOSED/a/b/c?password=hunter2Zq
          POSTGRESQL | jdbc:postgresql://me:hunter2Zq@127.0.0.1:CLOSED/a
          POSTGRESQL | jdbc:postgresql://127.0.0.1:CLOSED/a/b;password=hunter2Zq
          POSTGRESQL | jdbc:postgresql://127.0.0.1:CLOSED;password=hunter2Zq
          POSTGRESQL | jdbc:postgres://127.0.0.1:CLOSED/a?password=hunter2Zq
          MYSQL      | jdbc:mysql://127.0.0.1:port/a?password=hunter2Zq
          MYSQL      | jdbc:mysql://me:hunter2Zq@127.0.0.1:CLOSED/a
          MYSQL      | jdbc:mysql://127.0.0.1:CLOSED;password=hunter2Zq
          MYSQL      | jdbc:mysql://(host=127.0.0.1,port=x,password=hunter2Zq)/a
          MARIADB    | jdbc:mariadb://127.0.0.1:port/a?password=hunter2Zq
          MARIADB    | jdbc:mariadb://me:hunter2Zq@127.0.0.1:CLOSED/a
          MSSQL      | jdbc:sqlserver://127.0.0.1:port;password=hunter2Zq
          MSSQL      | jdbc:sqlserver://127.0.0.1:CLOSED;password={a;hunter2Zq}x
          MSSQL      | jdbc:sqlserver://127.0.0.1:CLOSED;loginTimeout=1;password=hunter2Zq
          ORACLE     | jdbc:oracle:thin:me/hunter2Zq@//127.0.0.1:CLOSED/a
          ORACLE     | jdbc:oracle:thick:me/hunter2Zq@//127.0.0.1:CLOSED/a
          REDSHIFT   | jdbc:redshift://127.0.0.1:CLOSED/a?ssl=false;PWD=hunter2Zq
          REDSHIFT   | jdbc:redshift://127.0.0.1:CLOSED;password=hunter2Zq
          H2         | jdbc:h2:mem:x;PASSWORD=hunter2Zq;NONSENSE
          H2         | jdbc:h2:relative;PASSWORD=hunter2Zq
          """)
  void aPasswordInAUrlReachesNoErrorOrDriverLog(Product product, String url) {
    ByteArrayOutputStream driverLog = new ByteArrayOutputStream();
    Handler handler = new StreamHandler(driverLog, new SimpleFormatter());
    java.util.logging.Logger root = java.util.logging.Logger.getLogger("");
    root.addHandler(handler);
    StringWriter trace = new StringWriter();
    try {
      Engine engine =
          new Engine(
              ConnectionSpec.to(ClosedPort.fillIn(url))
                  .through(product.bundledDriverClass().orElseThrow()));
      catchThrowableOfType(FaultException.class, engine::open)
          .printStackTrace(new PrintWriter(trace));
    } finally {
      root.removeHandler(handler);
      handler.flush();
    }

    assertThat(trace + driverLog.toString(StandardCharsets.UTF_8)).doesNotContain(SECRET);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "OAuthPvtKey",
        "OAuthAccessToken",
        "OAuthClientSecret",
        "ProxyPwd",
        "encodedCredentials"
      })
  void aCloudDriversKeyCountsAsASecret(String name) {
    assertThat(Secrets.appearIn("url", "jdbc:bigquery://h;" + name + "=" + SECRET)).isTrue();
  }

  @Test
  void aServerThatQuotesThePasswordIsCensored() {
    TestServer server = Product.POSTGRESQL.server();
    ConnectionSpec spec =
        server
            .connectionSpec()
            .property("sslpassword", SECRET)
            .initQuery("SELECT '" + SECRET + "'::int")
            .through(server.driverClass());

    assertThatThrownBy(new Engine(spec)::open)
        .hasMessageContaining("\"***\"")
        .hasMessageNotContaining(SECRET);
  }

  private static String traceOf(Throwable failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }

  @Test
  void aFailedLoginKeepsTheDriversChainOfCauses() {
    Engine engine =
        new Engine(
            ConnectionSpec.to(ClosedPort.fillIn("jdbc:postgresql://127.0.0.1:CLOSED/a"))
                .through("org.postgresql.Driver"));

    assertThat(traceOf(catchThrowableOfType(FaultException.class, engine::open)))
        .containsSubsequence(
            "Caused by: ",
            "PSQLException (SQLSTATE 08001",
            "at org.postgresql.",
            "Caused by: ",
            "java.net.ConnectException");
  }

  @Test
  void aFailedBatchKeepsItsNextExceptionButNeitherSecretsNorRows() throws SQLException {
    TestServer server = Product.POSTGRESQL.server();
    ConnectionSpec spec =
        server.connectionSpec().property("sslpassword", SECRET).through(server.driverClass());
    try (Database database = new Engine(spec).open()) {
      Statement batch = database.connection().createStatement();
      batch.addBatch(
          "INSERT INTO " + server.table("a text, b int") + " VALUES ('private', '" + SECRET + "')");
      SQLException cause = catchThrowableOfType(SQLException.class, batch::executeBatch);
      FaultException failure = database.failure("Writing failed", cause, "Mend it.");

      assertThat(traceOf(cause)).contains(SECRET, "private");
      assertThat(traceOf(failure))
          .contains(
              "BatchUpdateException",
              "PSQLException (SQLSTATE 22P02",
              "\"***\"",
              "at org.postgresql.")
          .doesNotContain(SECRET, "private");

      EngineLog log = new EngineLog();
      assertThat(RunFailure.reportInTask("out", failure))
          .hasNoCause()
          .hasMessageEndingWith("Mend it.");
      assertThat(String.join("\n", log.lines()))
          .contains("PSQLException (SQLSTATE 22P02", "at org.postgresql.")
          .doesNotContain(SECRET);
    }
  }

  /** HikariCP takes the second SQLSTATE for a broken connection, and logs what broke it. */
  @ParameterizedTest
  @ValueSource(strings = {"22012", "0A000"})
  void aScriptWithASecretKeepsTheTraceAndNoMessage(String state) {
    Script script =
        new Script(
            "DO $$BEGIN RAISE '%s' USING ERRCODE = '%s'; END$$".formatted(SECRET, state), true);
    EngineLog log = new EngineLog();
    try (Database database = new Engine(Product.POSTGRESQL.server()).open()) {
      FaultException failure =
          catchThrowableOfType(FaultException.class, () -> script.run(database));

      assertThat(traceOf(failure) + log.lines())
          .contains("PSQLException (SQLSTATE " + state, "at org.postgresql.")
          .doesNotContain(SECRET);
    }
  }

  @Test
  void theLogOfARetryIsCensored() throws Exception {
    TestServer server = Product.POSTGRESQL.server();
    String marker = server.newName();
    ConnectionSpec spec =
        server
            .connectionSpec()
            .property("sslpassword", SECRET)
            .initQuery(
                "DO $$BEGIN RAISE '%s %s' USING ERRCODE = '57P01'; END$$".formatted(marker, SECRET))
            .retryTimeout(Duration.ofMinutes(1))
            .through(server.driverClass());
    EngineLog log = new EngineLog();
    Thread task = new Thread(new FutureTask<>(new Engine(spec)::open));

    task.start();
    while (task.isAlive() && log.lines().stream().noneMatch(line -> line.contains(marker))) {
      task.join(20);
    }
    task.interrupt();

    assertThat(log.lines())
        .filteredOn(line -> line.contains(marker))
        .isNotEmpty()
        .allSatisfy(
            line -> assertThat(line).contains("failed, and the next is in", marker + " ***"));
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB", "POSTGRESQL", "REDSHIFT"})
  void credentialsInAUrlStillWork(Product product) {
    TestServer server = product.server();
    String password = URLEncoder.encode(server.password(), StandardCharsets.UTF_8);
    String url = server.url().replace("//", "//" + server.user() + ":" + password + "@");
    Engine engine = new Engine(ConnectionSpec.to(url).through(server.driverClass()));

    assertThat(engine.read(ReadSpec.query("SELECT 'in' AS v"), "v")).containsExactly("in");
  }
}
