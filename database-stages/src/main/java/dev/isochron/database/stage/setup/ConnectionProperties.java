package dev.isochron.database.stage.setup;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.connect.login.Isolation;
import dev.isochron.database.dialect.Dialect;
import dev.isochron.fault.PropertyNames;
import dev.isochron.support.properties.StageProperties;
import java.util.Map;
import java.util.Optional;

/** Reads the connection properties of {@link ConnectionConfig}, on top of a vendor's own. */
final class ConnectionProperties {
  private ConnectionProperties() {}

  /** Empty if the address is invalid or a macro. */
  static Optional<ConnectionSpec.Builder> read(StageProperties properties, Vendor vendor) {
    Optional<ConnectionSpec.Builder> connection = vendor.connection(properties);
    Map<String, String> driverProperties = properties.pairs(PropertyNames.CONNECTION_ARGUMENTS);
    properties.text(PropertyNames.USER).ifPresent(user -> driverProperties.put("user", user));
    properties
        .exactText(PropertyNames.PASSWORD)
        .ifPresent(password -> driverProperties.put("password", password));
    Optional<Isolation> isolation =
        properties.choice(PropertyNames.TRANSACTION_ISOLATION_LEVEL, Isolation.class);
    String initQueries = properties.text(PropertyNames.INIT_QUERIES).orElse("");

    connection.ifPresent(
        builder -> {
          driverProperties.forEach(builder::property);
          isolation.ifPresent(builder::isolation);
          Dialect.forUrl(builder.url()).lexer().statements(initQueries).forEach(builder::initQuery);
        });
    return connection;
  }
}
