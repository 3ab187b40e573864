package dev.isochron.database.stage.action;

import dev.isochron.fault.PropertyNames;
import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Macro;
import io.cdap.cdap.api.annotation.Name;
import io.cdap.cdap.api.plugin.PluginConfig;
import javax.annotation.Nullable;

/** Declares an action's properties. */
public abstract class ActionConfig extends PluginConfig {
  @Name(PropertyNames.USE_CONNECTION)
  @Description("Whether to take the connection's properties from a saved connection.")
  @Macro
  @Nullable
  String useConnection;

  @Name(PropertyNames.QUERY)
  @Description("The statements to run in one transaction, between semicolons.")
  @Macro
  @Nullable
  String query;
}
