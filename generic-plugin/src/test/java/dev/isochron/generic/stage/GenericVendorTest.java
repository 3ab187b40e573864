package dev.isochron.generic.stage;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.connect.login.DriverSettings;
import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.stage.setup.Vendor;
import dev.isochron.support.properties.StageProperties;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What a stage's properties make of the URL and the driver's properties. Nothing connects. */
class GenericVendorTest {
  private static StageProperties properties(String pairs) {
    Map<String, String> values = new HashMap<>(Map.of("host", "db.example", "database", "shop"));
    Pattern.compile("(\\w+)=([^,]*)")
        .matcher(pairs)
        .results()
        .forEach(pair -> values.put(pair.group(1), pair.group(2)));
    return new StageProperties(values, name -> false);
  }

  private static DriverSettings settingsFor(String pairs) {
    StageProperties properties = properties(pairs);
    Vendor vendor = new GenericVendor();
    ConnectionSpec.Builder connection = vendor.connection(properties).orElseThrow();
    vendor.finish(connection, "", properties);
    assertThat(properties.faults()).isEmpty();
    return new DriverSettings(connection.through(""), Dialect.forUrl(connection.url()).session());
  }

  @Test
  void aUrlCannotSwitchOnWhatLosesRows() {
    DriverSettings given =
        settingsFor("connectionString=jdbc:bigquery://h;enablehighthroughputapi=1;ProjectId=p;");
    assertThat(given.url()).isEqualTo("jdbc:bigquery://h;ProjectId=p;EnableHighThroughputAPI=0");

    given = settingsFor("connectionString=jdbc:redshift://h/d?ssl=true;enablefetchringbuffer=true");
    assertThat(given.url()).isEqualTo("jdbc:redshift://h/d");
    assertThat(given.properties())
        .containsEntry("ssl", "true")
        .containsEntry("enableFetchRingBuffer", "false")
        .doesNotContainKey("enablefetchringbuffer");
  }

  @Test
  void mariadbsUrlIsNotPercentEncoded() {
    DriverSettings given = settingsFor("connectionString=jdbc:mariadb://h/d?password=a+b%20");

    assertThat(given.properties()).containsEntry("password", "a+b%20");
  }

  @Test
  void sqlServersDriverNeverReconnectsByItself() throws SQLException {
    DriverSettings given = settingsFor("connectionString=jdbc:sqlserver://h;connectRetryCount=3");

    assertThat(new SQLServerDriver().getPropertyInfo(given.url(), given.properties()))
        .filteredOn(known -> known.name.equals("connectRetryCount"))
        .extracting(known -> known.value)
        .containsExactly("0");
  }
}
