package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.connect.login.Timing;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.it.servers.ClosedPort;
import dev.isochron.it.servers.FlakyProxy;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Connecting through the real drivers, to a server that is slow to come or never does. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReconnectIT {

  private static final Duration LONG = Duration.ofMinutes(1);

  private TestServer server;
  private FlakyProxy proxy;

  private void proxy(Product product) throws IOException {
    server = product.server();
    proxy = new FlakyProxy(server);
  }

  @AfterEach
  void closeProxy() throws IOException {
    if (proxy != null) {
      proxy.close();
    }
  }

  private Engine engine(ConnectionSpec.Builder spec, Duration retryTimeout) {
    return new Engine(
        spec.timing(Timing.FIRST_PAUSE, Duration.ofMillis(10))
            .retryTimeout(retryTimeout)
            .through(server.driverClass()));
  }

  private static void assertReads(Engine engine) {
    assertThat(engine.read(ReadSpec.query("SELECT 'in' AS v"), "v")).containsExactly("in");
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB", "POSTGRESQL", "REDSHIFT", "MSSQL"})
  void resetConnectionsAreTriedAgain(Product product) throws IOException {
    proxy(product);
    proxy.resetNext(3);

    engine(proxy.connectionSpec(), LONG).open().close();

    assertThat(proxy.connections()).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MYSQL      | jdbc:mysql://127.0.0.1:CLOSED/a
          MARIADB    | jdbc:mariadb://127.0.0.1:CLOSED/a
          POSTGRESQL | jdbc:postgresql://127.0.0.1:CLOSED/a
          REDSHIFT   | jdbc:redshift://127.0.0.1:CLOSED/a
          MSSQL      | jdbc:sqlserver://127.0.0.1:CLOSED;loginTimeout=1
          ORACLE     | jdbc:oracle:thin:@//127.0.0.1:CLOSED/a
          H2         | jdbc:h2:tcp://127.0.0.1:CLOSED/a
          """)
  void aRefusalIsTransientAndTheErrorCountsTheTries(Product product, String url) {
    ConnectionSpec spec =
        ConnectionSpec.to(ClosedPort.fillIn(url))
            .property("user", "me")
            .property("password", "unused")
            .through(product.bundledDriverClass().orElseThrow());

    assertThatThrownBy(new Engine(spec)::open)
        .hasMessageStartingWith("Could not connect")
        .hasMessageContaining("Gave up after 1 try in");
  }

  @Test
  void aServerThatComesUpLateIsReached() throws Exception {
    proxy(Product.POSTGRESQL);
    proxy.refuse();
    FutureTask<Database> opening = new FutureTask<>(engine(proxy.connectionSpec(), LONG)::open);
    new Thread(opening).start();

    assertThatThrownBy(() -> opening.get(200, TimeUnit.MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
    proxy.recover();

    opening.get().close();
    assertThat(proxy.connections()).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB", "POSTGRESQL"})
  void aConnectionLostInItsSetUpIsTriedAgain(Product product) throws IOException {
    proxy(product);
    proxy.resetAfter("'setting up'");

    assertReads(engine(proxy.plainConnectionSpec().initQuery("SELECT 'setting up'"), LONG));

    assertThat(proxy.timesHeard("'setting up'")).isEqualTo(2);
  }

  @Test
  void aFullServerIsTriedAgain() throws IOException {
    proxy(Product.POSTGRESQL);
    String role = server.create("ROLE", "LOGIN PASSWORD 'crowded' CONNECTION LIMIT 0");
    ConnectionSpec.Builder spec =
        proxy.connectionSpec().property("user", role).property("password", "crowded");

    assertThatThrownBy(engine(spec, Duration.ofMillis(100))::open)
        .hasMessageContaining("too many connections")
        .hasMessageContaining("Gave up after " + proxy.connections() + " tr");
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB", "POSTGRESQL", "REDSHIFT", "MSSQL"})
  void mistakesAreTriedOnce(Product product) throws IOException {
    proxy(product);
    String otherDatabase = proxy.url().replace(server.database(), "iso_missing");

    assertTriedOnce(proxy.plainConnectionSpec().property("password", "wrong"), "the password");
    assertThat(proxy.connections()).isEqualTo(1);
    assertTriedOnce(proxy.plainConnectionSpec().url(otherDatabase), "database's name");
    assertTriedOnce(
        proxy.plainConnectionSpec().initQuery("SELECT n FROM iso_missing"), "Correct initQueries");
  }

  /** The tests' MySQL has signed its own certificate, and the other two have none. */
  @ParameterizedTest
  @CsvSource({
    "MYSQL, sslMode, VERIFY_IDENTITY",
    "MARIADB, sslMode, verify-full",
    "POSTGRESQL, sslmode, verify-full"
  })
  void aFailureOfTlsIsTriedOnce(Product product, String name, String value) throws IOException {
    proxy(product);

    assertTriedOnce(proxy.connectionSpec().property(name, value), "Could not connect");
  }

  private void assertTriedOnce(ConnectionSpec.Builder spec, String message) {
    assertThatThrownBy(engine(spec, LONG)::open)
        .hasMessageContaining(message)
        .hasMessageNotContaining("Gave up");
  }

  /** All at once, since most of the drivers count in whole seconds. */
  @Test
  void everyDriverHangsUpOnALoginThatIsNeverAnswered() throws Exception {
    proxy(Product.POSTGRESQL);
    proxy.ignoreNewConnections();
    Map<Product, String> urls =
        Map.of(
            Product.MYSQL, "jdbc:mysql://127.0.0.1:%d/a",
            Product.MARIADB, "jdbc:mariadb://127.0.0.1:%d/a",
            Product.POSTGRESQL, "jdbc:postgresql://127.0.0.1:%d/a",
            Product.REDSHIFT, "jdbc:redshift://127.0.0.1:%d/a?ssl=false",
            Product.MSSQL, "jdbc:sqlserver://127.0.0.1:%d;loginTimeout=1",
            Product.ORACLE, "jdbc:oracle:thin:@//127.0.0.1:%d/a");
    List<FutureTask<Database>> logins = new ArrayList<>();
    urls.forEach(
        (product, url) -> {
          ConnectionSpec spec =
              ConnectionSpec.to(url.formatted(proxy.port()))
                  .property("user", "me")
                  .property("password", "unused")
                  .timing(Timing.LOGIN_TIMEOUT, Duration.ofSeconds(1))
                  .through(product.bundledDriverClass().orElseThrow());
          logins.add(new FutureTask<>(new Engine(spec)::open));
        });
    logins.forEach(login -> new Thread(login).start());

    for (FutureTask<Database> login : logins) {
      assertThatThrownBy(login::get).hasMessageContaining("Gave up after 1 try in");
    }
    proxy.awaitHangUps();
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "POSTGRESQL", "REDSHIFT"})
  void theLoginsSocketTimeoutIsLifted(Product product) throws Exception {
    server = product.server();

    try (Database database = new Engine(server).open()) {
      assertThat(database.connection().getNetworkTimeout()).isZero();
    }
  }

  @ParameterizedTest
  @CsvSource({"MYSQL, 77000", "MARIADB, 77000", "POSTGRESQL, 77", "REDSHIFT, 77"})
  void aUsersOwnSocketTimeoutStays(Product product, String value) throws SQLException {
    server = product.server();

    try (Database database =
        engine(server.connectionSpec().property("socketTimeout", value), Duration.ZERO).open()) {
      assertThat(database.connection().getNetworkTimeout()).isEqualTo(77_000);
    }
  }

  @ParameterizedTest
  @CsvSource({"MYSQL, 60000", "MARIADB, 60000", "POSTGRESQL, 60"})
  void aUsersOwnTimeoutLetsASlowLoginThrough(Product product, String value) throws IOException {
    proxy(product);
    proxy.delay(Duration.ofMillis(5));

    assertReads(
        new Engine(
            proxy
                .connectionSpec()
                .property("connectTimeout", value)
                .timing(Timing.LOGIN_TIMEOUT, Duration.ofMillis(1))
                .through(server.driverClass())));
  }
}
