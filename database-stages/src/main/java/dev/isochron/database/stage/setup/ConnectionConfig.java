package dev.isochron.database.stage.setup;

import dev.isochron.fault.PropertyNames;
import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Macro;
import io.cdap.cdap.api.annotation.Name;
import io.cdap.cdap.api.plugin.PluginConfig;
import javax.annotation.Nullable;

/**
 * Declares the connection properties of every stage. Config classes only declare properties to
 * CDAP: the values are read through {@code StageProperties}, so all of them are optional text.
 */
public abstract class ConnectionConfig extends PluginConfig {
  @Name(PropertyNames.JDBC_PLUGIN_NAME)
  @Description("The name under which the JDBC driver is installed.")
  @Macro
  @Nullable
  String jdbcPluginName;

  @Name(PropertyNames.USER)
  @Description("The user to connect as.")
  @Macro
  @Nullable
  String user;

  @Name(PropertyNames.PASSWORD)
  @Description("The user's password, best given as a secure macro.")
  @Macro
  @Nullable
  String password;

  @Name(PropertyNames.CONNECTION_ARGUMENTS)
  @Description("Driver properties, as name=value pairs between semicolons.")
  @Macro
  @Nullable
  String connectionArguments;

  @Name(PropertyNames.TRANSACTION_ISOLATION_LEVEL)
  @Description("A JDBC name such as TRANSACTION_SERIALIZABLE. Unset, the server decides.")
  @Macro
  @Nullable
  String transactionIsolationLevel;
}
