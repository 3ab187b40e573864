package dev.isochron.database.stage.setup;

import dev.isochron.fault.PropertyNames;
import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Macro;
import io.cdap.cdap.api.annotation.Name;
import io.cdap.cdap.api.plugin.PluginConfig;
import javax.annotation.Nullable;

/** Declares the properties that sources and sinks share. */
public abstract class StageConfig extends PluginConfig {
  @Name(PropertyNames.REFERENCE_NAME)
  @Description("The name of this table or query in CDAP's lineage. Unset, the stage's name.")
  @Nullable
  String referenceName;

  @Name(PropertyNames.USE_CONNECTION)
  @Description("Whether to take the connection's properties from a saved connection.")
  @Macro
  @Nullable
  String useConnection;

  @Name(PropertyNames.INIT_QUERIES)
  @Description("Statements to run on each new connection, between semicolons.")
  @Macro
  @Nullable
  String initQueries;

  @Name(PropertyNames.TABLE_NAME)
  @Description("The table. It may be qualified or quoted.")
  @Macro
  @Nullable
  String tableName;

  @Name(PropertyNames.DB_SCHEMA_NAME)
  @Description("The schema that holds the table.")
  @Macro
  @Nullable
  String dbSchemaName;

  @Name(PropertyNames.WALL_CLOCK_ZONE)
  @Description("The zone of dates and times that have none. Unset, UTC, which loses nothing.")
  @Macro
  @Nullable
  String wallClockZone;

  @Name(PropertyNames.ON_PRECISION_LOSS)
  @Description("When a non-zero digit would be dropped: fail (the default), micros or truncate.")
  @Macro
  @Nullable
  String onPrecisionLoss;
}
