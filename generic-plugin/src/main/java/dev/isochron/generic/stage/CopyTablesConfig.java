package dev.isochron.generic.stage;

import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Macro;
import javax.annotation.Nullable;

/** Declares the properties of {@code CopyTables} that hold for the whole copy. */
public final class CopyTablesConfig extends CopiedTableConfig {
  @Description("The installed name of the source's JDBC driver.")
  @Nullable
  String sourceJdbcPluginName;

  @Description("The source's JDBC URL.")
  @Macro
  @Nullable
  String sourceConnectionString;

  @Description("The user on the source.")
  @Macro
  @Nullable
  String sourceUser;

  @Description("That user's password, best given as a secure macro.")
  @Macro
  @Nullable
  String sourcePassword;

  @Description("Properties for the source's driver, as name=value;name=value.")
  @Macro
  @Nullable
  String sourceConnectionArguments;

  @Description("Statements for each new connection to the source.")
  @Macro
  @Nullable
  String sourceInitQueries;

  @Description("The installed name of the target's JDBC driver.")
  @Nullable
  String targetJdbcPluginName;

  @Description("The target's JDBC URL.")
  @Macro
  @Nullable
  String targetConnectionString;

  @Description("The user on the target.")
  @Macro
  @Nullable
  String targetUser;

  @Description("That user's password, best given as a secure macro.")
  @Macro
  @Nullable
  String targetPassword;

  @Description("Properties for the target's driver, as name=value;name=value.")
  @Macro
  @Nullable
  String targetConnectionArguments;

  @Description("Statements for each new connection to the target.")
  @Macro
  @Nullable
  String targetInitQueries;

  @Description("Starts the names of the two datasets in CDAP's lineage. Unset, the stage's name.")
  @Nullable
  String referenceName;

  @Description("The tables, views or patterns to copy, between commas.")
  @Macro
  @Nullable
  String tableName;

  @Description("Tables or patterns to leave out, between commas.")
  @Macro
  @Nullable
  String excludeTables;

  @Description("A JSON object: for a table or a pattern, the properties in which it differs.")
  @Macro
  @Nullable
  String tableOptions;

  @Description("Whether created tables get only their columns and primary keys.")
  @Macro
  @Nullable
  String dataOnly;

  @Description("Whether each table is published as it ends, and the copy goes on past a failure.")
  @Macro
  @Nullable
  String tableByTable;

  @Description("Whether all tables are read at one moment. Unset, true.")
  @Macro
  @Nullable
  String consistentRead;

  @Description("How many ranges are copied at once. Unset, as many as Spark has cores.")
  @Macro
  @Nullable
  String parallel;
}
