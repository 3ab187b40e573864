package dev.isochron.generic.stage;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.stage.setup.ConnectionConfig;
import dev.isochron.support.properties.StageProperties;
import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Macro;
import java.util.Optional;
import javax.annotation.Nullable;

/** Declares the properties of a connection by URL, and reads them. */
public final class GenericConnectionConfig extends ConnectionConfig {
  static final String CONNECTION_STRING = "connectionString";

  @Description("The JDBC URL, which also decides the dialect.")
  @Macro
  @Nullable
  String connectionString;

  @Description("The plugin type under which the driver is installed. Unset, jdbc.")
  @Macro
  @Nullable
  String jdbcPluginType;

  @Description("For a driver that cannot commit, or an action that must have no transaction.")
  @Macro
  @Nullable
  String enableAutoCommit;

  static Optional<ConnectionSpec.Builder> read(StageProperties properties) {
    boolean autoCommit = properties.flag("enableAutoCommit").orElse(false);
    return properties
        .required(CONNECTION_STRING)
        .map(
            url ->
                ConnectionSpec.to(url).autoCommit(autoCommit && Dialect.forUrl(url).isFallback()));
  }
}
