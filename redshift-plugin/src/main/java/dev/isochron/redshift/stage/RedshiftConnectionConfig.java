package dev.isochron.redshift.stage;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.stage.setup.ServerConfig;
import dev.isochron.support.properties.StageProperties;
import java.util.Optional;

/** Declares the properties of a Redshift connection, and reads them. */
public final class RedshiftConnectionConfig extends ServerConfig {
  static Optional<ConnectionSpec.Builder> read(StageProperties properties) {
    return connection(properties, "jdbc:redshift", 5439);
  }
}
