package dev.isochron.database.stage.action;

import dev.isochron.fault.PropertyNames;
import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Macro;
import io.cdap.cdap.api.annotation.Name;
import io.cdap.cdap.api.plugin.PluginConfig;
import javax.annotation.Nullable;

/** Declares the properties of the action that creates, alters and drops tables. */
public abstract class ManageTableConfig extends PluginConfig {
  @Name(PropertyNames.USE_CONNECTION)
  @Description("Whether to take the connection's properties from a saved connection.")
  @Macro
  @Nullable
  String useConnection;

  @Name(PropertyNames.OPERATION)
  @Description("What to do with the table: create, alter or drop.")
  @Macro
  @Nullable
  String operation;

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

  @Name(PropertyNames.SCHEMA)
  @Description("The fields that the table must have columns for.")
  @Macro
  @Nullable
  String schema;

  @Name(PropertyNames.PRIMARY_KEY)
  @Description("The columns of a new table's primary key, between commas.")
  @Macro
  @Nullable
  String primaryKey;

  @Name(PropertyNames.PARTITION_BY)
  @Description("How a new table is partitioned, as in day(created), bucket(8, id).")
  @Macro
  @Nullable
  String partitionBy;

  @Name(PropertyNames.SORT_BY)
  @Description("The columns that a new table is sorted or indexed by, between commas.")
  @Macro
  @Nullable
  String sortBy;

  @Name(PropertyNames.TABLE_PROPERTIES)
  @Description("Options of a new table, as name=value pairs between semicolons.")
  @Macro
  @Nullable
  String tableProperties;

  @Name(PropertyNames.RENAME_COLUMNS)
  @Description("The columns to rename, as old=new pairs between semicolons.")
  @Macro
  @Nullable
  String renameColumns;

  @Name(PropertyNames.DROP_COLUMNS)
  @Description("The columns to drop, between commas.")
  @Macro
  @Nullable
  String dropColumns;
}
