package dev.isochron.postgresql.stage;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.stage.setup.ServerConfig;
import dev.isochron.support.properties.StageProperties;
import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Macro;
import java.util.Optional;
import javax.annotation.Nullable;

/** Declares the properties of a PostgreSQL connection, and reads them. */
public final class PostgresConnectionConfig extends ServerConfig {
  @Description("How many seconds to wait for the server to accept a connection; 0 is for ever.")
  @Macro
  @Nullable
  String connectionTimeout;

  static Optional<ConnectionSpec.Builder> read(StageProperties properties) {
    Optional<Integer> timeout = properties.integer("connectionTimeout", 0, 1_000_000);
    Optional<ConnectionSpec.Builder> connection = connection(properties, "jdbc:postgresql", 5432);
    connection.ifPresent(
        builder ->
            timeout.ifPresent(seconds -> builder.property("connectTimeout", seconds.toString())));
    return connection;
  }
}
