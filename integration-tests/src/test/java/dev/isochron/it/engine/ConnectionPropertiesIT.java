package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import dev.isochron.database.connect.driver.Retryability;
import dev.isochron.database.connect.driver.SessionRules;
import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.stage.setup.Vendor;
import dev.isochron.fault.Fault;
import dev.isochron.generic.stage.GenericVendor;
import dev.isochron.it.standins.StandInDriver;
import dev.isochron.mssql.stage.SqlServerVendor;
import dev.isochron.mysql.stage.MysqlVendor;
import dev.isochron.oracle.stage.OracleVendor;
import dev.isochron.redshift.stage.RedshiftVendor;
import dev.isochron.support.properties.StageProperties;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a stage's own properties make of the URL and the driver's properties. Nothing connects. */
class ConnectionPropertiesIT {
  private static String lastUrl;
  private static Properties lastProperties;

  /** Takes note of what it is given, and accepts no URL. */
  public static final class Listening extends StandInDriver {
    @Override
    public Connection connect(String url, Properties properties) {
      lastUrl = url;
      lastProperties = properties;
      return null;
    }
  }

  private static StageProperties properties(String pairs) {
    Map<String, String> values = new HashMap<>(Map.of("host", "db.example", "database", "shop"));
    Stream.of(pairs.split(" *, *"))
        .map(pair -> pair.split("=", 2))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> values.put(pair[0], pair[1]));
    return new StageProperties(values, name -> false);
  }

  private static void connect(Vendor vendor, String driverClass, String pairs) {
    StageProperties properties = properties(pairs);
    ConnectionSpec.Builder connection = vendor.connection(properties).orElseThrow();
    vendor.finish(connection, driverClass, properties);
    assertThat(properties.faults()).isEmpty();
    assertThatThrownBy(new Engine(connection.through(Listening.class.getName()))::open)
        .hasMessageContaining("does not accept");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                           | jdbc:sqlserver://db.example:1433
          instanceName=one             | jdbc:sqlserver://db.example
          instanceName=one, port=1500  | jdbc:sqlserver://db.example:1500
          host=::1                     | jdbc:sqlserver://;serverName=::1;portNumber=1433
          database=a;encrypt=false     | jdbc:sqlserver://db.example:1433
          """)
  void sqlServersUrl(String pairs, String url) {
    connect(new SqlServerVendor(), "", pairs);

    assertThat(lastUrl).isEqualTo(url);
  }

  @Test
  void sqlServersDriverKnowsEveryPropertyThatItIsGiven() throws SQLException {
    Map<String, String> expected =
        Map.of(
            "databaseName", "shop",
            "authentication", "ActiveDirectoryPassword",
            "instanceName", "one",
            "queryTimeout", "5",
            "loginTimeout", "6",
            "columnEncryptionSetting", "Enabled",
            "encrypt", "strict",
            "trustServerCertificate", "false",
            "failoverPartner", "other");

    connect(
        new SqlServerVendor(),
        "",
        "authenticationType=activedirectorypassword, instanceName=one, queryTimeout=5, loginTimeout=6, packetSize=-1,"
            + " columnEncryptionSetting=true, encrypt=Strict, trustServerCertificate=false, failoverPartner=other");

    assertThat(lastProperties).containsAllEntriesOf(expected).doesNotContainKey("packetSize");
    assertThat(new SQLServerDriver().getPropertyInfo(lastUrl, new Properties()))
        .extracting(known -> known.name)
        .containsAll(lastProperties.stringPropertyNames());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                       | (DESCRIPTION=(ADDRESS=(PROTOCOL=tcp)(HOST=db.example)(PORT=1521))(CONNECT_DATA=(SID=shop)))
          connectionType=Service, useSSL=true      | (DESCRIPTION=(ADDRESS=(PROTOCOL=tcps)(HOST=db.example)(PORT=1521))(CONNECT_DATA=(SERVICE_NAME=shop)))
          host=::1, port=2484                      | (DESCRIPTION=(ADDRESS=(PROTOCOL=tcp)(HOST=::1)(PORT=2484))(CONNECT_DATA=(SID=shop)))
          connectionType=TNS, host=, database=live | live
          """)
  void oraclesUrl(String pairs, String descriptor) {
    connect(new OracleVendor(), "", pairs);

    assertThat(lastUrl).isEqualTo("jdbc:oracle:thin:@" + descriptor);
  }

  @Test
  void oraclesRoleAndPrefetchHaveTheDriversNames() {
    connect(
        new OracleVendor(),
        "",
        "role=SYSDBA, defaultRowPrefetch=40, defaultBatchValue=10, treatAsOldTimestamp=true");

    assertThat(lastProperties)
        .containsEntry(oracle.jdbc.OracleConnection.CONNECTION_PROPERTY_INTERNAL_LOGON, "sysdba")
        .containsEntry(oracle.jdbc.OracleConnection.CONNECTION_PROPERTY_DEFAULT_ROW_PREFETCH, "40")
        .containsEntry(
            oracle.jdbc.OracleConnection.CONNECTION_PROPERTY_SET_FLOAT_AND_DOUBLE_USE_BINARY,
            "true")
        .containsEntry(
            oracle.jdbc.OracleConnection.CONNECTION_PROPERTY_TIMEZONE_AS_REGION, "false");
  }

  @Test
  void aServiceNameCannotAddToOraclesDescriptor() {
    StageProperties properties = properties("database=a))(ADDRESS=(HOST=other");

    new OracleVendor().connection(properties);

    assertThat(properties.faults()).flatExtracting(Fault::properties).containsExactly("database");
  }

  @Test
  void redshiftsUrlHasItsDefaultPort() {
    connect(new RedshiftVendor(), "", "database=a;ssl=false");

    assertThat(lastUrl).isEqualTo("jdbc:redshift://db.example:5439/a%3Bssl%3Dfalse");
  }

  @Test
  void mariadbsDriverGetsItsOwnScheme() {
    connect(new MysqlVendor(), "org.mariadb.jdbc.Driver", "database=a b, useSSL=Yes");

    assertThat(lastUrl).isEqualTo("jdbc:mariadb://db.example:3306/");
    assertThat(lastProperties)
        .containsEntry("database", "a b")
        .containsEntry("sslMode", "REQUIRED");
  }

  @Test
  void aUrlCannotSwitchOnWhatLosesRows() {
    connect(
        new GenericVendor(),
        "",
        "connectionString=jdbc:bigquery://h;enablehighthroughputapi=1;ProjectId=p;");
    assertThat(lastUrl).isEqualTo("jdbc:bigquery://h;ProjectId=p;EnableHighThroughputAPI=0");

    connect(
        new GenericVendor(),
        "",
        "connectionString=jdbc:redshift://h/d?ssl=true;enablefetchringbuffer=true");
    assertThat(lastUrl).isEqualTo("jdbc:redshift://h/d");
    assertThat(lastProperties)
        .containsEntry("ssl", "true")
        .containsEntry("enableFetchRingBuffer", "false")
        .doesNotContainKey("enablefetchringbuffer");
  }

  @Test
  void mariadbsUrlIsNotPercentEncoded() {
    connect(new GenericVendor(), "", "connectionString=jdbc:mariadb://h/d?password=a+b%20");

    assertThat(lastProperties).containsEntry("password", "a+b%20");
  }

  @Test
  void sqlServersDriverNeverReconnectsByItself() throws SQLException {
    connect(new GenericVendor(), "", "connectionString=jdbc:sqlserver://h;connectRetryCount=3");

    assertThat(new SQLServerDriver().getPropertyInfo(lastUrl, lastProperties))
        .filteredOn(known -> known.name.equals("connectRetryCount"))
        .extracting(known -> known.value)
        .containsExactly("0");
  }

  @Test
  void oraclesKeepAliveAndLoginTimeoutHaveTheDriversNames() {
    connect(new OracleVendor(), "", "");

    assertThat(lastProperties)
        .containsEntry(oracle.jdbc.OracleConnection.CONNECTION_PROPERTY_NET_KEEPALIVE, "true")
        .containsEntry(oracle.jdbc.OracleConnection.CONNECTION_PROPERTY_TCP_KEEPIDLE, "60")
        .containsEntry(oracle.jdbc.OracleConnection.CONNECTION_PROPERTY_TCP_KEEPINTERVAL, "15")
        .containsEntry(oracle.jdbc.OracleConnection.CONNECTION_PROPERTY_TCP_KEEPCOUNT, "8")
        .containsEntry(oracle.jdbc.OracleConnection.CONNECTION_PROPERTY_LOGIN_TIMEOUT, "20");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mysql://h       | 08004 | 1040  | Too many connections                            | NOT_NOW
          mariadb://h     | 42000 | 1226  | has exceeded the max_user_connections resource  | NOT_NOW
          mysql://h       | 08001 | 0     | Public Key Retrieval is not allowed             | LASTING
          postgresql://h  | 57P03 | 0     | the database system is starting up              | NOT_NOW
          postgresql://h  | 08P01 | 0     | no more connections allowed (max_client_conn)   | NOT_NOW
          postgresql://h  | 08P01 | 0     | SASL authentication failed                      | LASTING
          postgresql://h  | 08006 | 0     | The hostname h could not be verified            | LASTING
          redshift://h    | 53300 | 0     | connection limit exceeded                       | NOT_NOW
          sqlserver://h   | S0001 | 40613 | Database is not currently available             | NOT_NOW
          sqlserver://h   | 08S01 | 0     | Error: "h: Name or service not known. Verify    | LASTING
          oracle:thin:@h  | 66000 | 12516 | ORA-12516                                       | NOT_NOW
          oracle:thin:@h  | 66000 | 12514 | ORA-12514                                       | LASTING
          oracle:thin:@h  | 99999 | 28000 | ORA-28000                                       | LASTING
          """)
  void failuresThatNoTestServerGivesAreToldApart(
      String url, String state, int code, String message, Retryability expected) {
    SessionRules rules = Dialect.forUrl("jdbc:" + url).session();

    assertThat(rules.retryability(new SQLException(message, state, code))).isEqualTo(expected);
  }
}
