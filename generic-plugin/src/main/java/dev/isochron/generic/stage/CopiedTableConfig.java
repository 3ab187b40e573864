package dev.isochron.generic.stage;

import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Macro;
import io.cdap.cdap.api.plugin.PluginConfig;
import javax.annotation.Nullable;

/** Declares the properties of {@code CopyTables} that a table may have its own values of. */
public abstract class CopiedTableConfig extends PluginConfig {
  @Description("The target of a single table. Unset, the same name.")
  @Macro
  @Nullable
  String targetTable;

  @Description("An SQL condition that the rows must meet.")
  @Macro
  @Nullable
  String where;

  @Description("The columns to copy, between commas. Unset, all.")
  @Macro
  @Nullable
  String columns;

  @Description("Columns to leave out, between commas.")
  @Macro
  @Nullable
  String excludeColumns;

  @Description("Other names for the target's columns, as old=new;old=new.")
  @Macro
  @Nullable
  String renameColumns;

  @Description("insert (the default) or upsert.")
  @Macro
  @Nullable
  String operationName;

  @Description("The columns that identify a row, between commas. Unset, the primary key.")
  @Macro
  @Nullable
  String relationTableKey;

  @Description("append (the default), or replace the target's rows.")
  @Macro
  @Nullable
  String writeMode;

  @Description("How a created table is partitioned, as in day(created).")
  @Macro
  @Nullable
  String partitionBy;

  @Description("fail (the default), micros or truncate.")
  @Macro
  @Nullable
  String onPrecisionLoss;

  @Description("For a value that cannot be read: fail (the default) or null.")
  @Macro
  @Nullable
  String onInvalidValue;

  @Description("Under row security or masking: fail (the default) or read.")
  @Macro
  @Nullable
  String onHiddenData;

  @Description("The zone in which a wall clock meets an instant. Unset, UTC.")
  @Macro
  @Nullable
  String wallClockZone;

  @Description("Whether Oracle may store an empty string as NULL.")
  @Macro
  @Nullable
  String emptyStringAsNull;

  @Description("atomic (the default) or direct.")
  @Macro
  @Nullable
  String loadMode;

  @Description("Where staging tables go. Unset, beside their targets.")
  @Macro
  @Nullable
  String stagingSchema;

  @Description("Whether existing tables get missing and wider columns.")
  @Macro
  @Nullable
  String evolveSchema;

  @Description("Whether sequences move past the copied keys. Unset, true.")
  @Macro
  @Nullable
  String advanceSequences;

  @Description("Where rows go that do not fit. Unset, they fail the run.")
  @Macro
  @Nullable
  String rejectTable;

  @Description("The most rows that a table may reject.")
  @Macro
  @Nullable
  String maxRejects;

  @Description("How many ranges a table is copied in. Unset, by its size.")
  @Macro
  @Nullable
  String numSplits;

  @Description("The column that divides a table into ranges.")
  @Macro
  @Nullable
  String splitBy;

  @Description("Gives the least and the greatest value of splitBy.")
  @Macro
  @Nullable
  String boundingQuery;

  @Description("The most rows in one fetch.")
  @Macro
  @Nullable
  String fetchSize;

  @Description("auto (the default), true or false.")
  @Macro
  @Nullable
  String bulkLoad;

  @Description("The most rows in one write.")
  @Macro
  @Nullable
  String batchSize;
}
