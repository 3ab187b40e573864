package dev.isochron.database.stage;

import dev.isochron.database.connect.ConnectionSpec;
import dev.isochron.database.connect.Isolation;
import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.fault.PropertyNames;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Reads the connection properties of {@link ConnectionConfig}, on top of a vendor's own. */
final class ConnectionProperties {
  private ConnectionProperties() {}

  /** Empty if the address is invalid or a macro. */
  static Optional<ConnectionSpec.Builder> read(StageProperties properties, Vendor vendor) {
    Optional<ConnectionSpec.Builder> connection = vendor.connection(properties);
    Map<String, String> driverProperties = arguments(properties);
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

  private static Map<String, String> arguments(StageProperties properties) {
    Map<String, String> arguments = new LinkedHashMap<>();
    String[] pairs = properties.text(PropertyNames.CONNECTION_ARGUMENTS).orElse("").split(";", -1);
    for (int i = 0; i < pairs.length; i++) {
      String[] pair = pairs[i].split("=", 2);
      if (pair.length == 2 && !pair[0].trim().isEmpty()) {
        arguments.put(pair[0].trim(), pair[1].trim());
      } else if (!pairs[i].trim().isEmpty()) {
        // Not quoted: it may be part of a password.
        properties.reject(
            PropertyNames.CONNECTION_ARGUMENTS,
            "has no name=value at position " + (i + 1),
            "Use name=value pairs between semicolons.");
      }
    }
    return arguments;
  }
}
