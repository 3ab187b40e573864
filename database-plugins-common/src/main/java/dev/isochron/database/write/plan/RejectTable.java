package dev.isochron.database.write.plan;

import dev.isochron.database.ddl.OwnTableRules;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.fields.RecordJson;
import dev.isochron.values.Names;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import javax.annotation.Nullable;

/** The table that takes one run's rejects, and the form of its rows. Users keep these tables. */
public final class RejectTable implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Stored in every row. A change to the columns or their meaning needs a new one. */
  private static final long FORMAT_VERSION = 1;

  private static final int ID_LENGTH = 64;
  private static final int TEXT_LENGTH = 1000;
  private static final Schema STRING = Schema.of(Schema.Type.STRING);
  private static final Schema LONG = Schema.of(Schema.Type.LONG);

  private static final Schema ENTRY =
      Schema.recordOf(
          "reject",
          Schema.Field.of("load_id", STRING),
          Schema.Field.of("task_number", LONG),
          Schema.Field.of("reject_number", LONG),
          Schema.Field.of("format_version", LONG),
          Schema.Field.of("run_id", Schema.nullableOf(STRING)),
          Schema.Field.of("rejected_at", Schema.of(Schema.LogicalType.TIMESTAMP_MICROS)),
          Schema.Field.of("stage_name", STRING),
          Schema.Field.of("column_name", Schema.nullableOf(STRING)),
          Schema.Field.of("reason", STRING),
          Schema.Field.of("record_json", STRING));

  /** Inserts the entries. */
  final WritePlan plan;

  /** One run can have several sinks with the same reject table. */
  private final String loadId = UUID.randomUUID().toString();

  @Nullable private final String runId;
  private final String stage;
  private final long limit;

  RejectTable(Table table, @Nullable String runId, String stage, long limit) {
    // A user's own table may keep fewer digits of the time.
    this.plan =
        WritePlan.into(table)
            .bulkLoad(BulkLoad.FALSE)
            .rules(ValueRules.DEFAULT.with(ValueRules.OnPrecisionLoss.TRUNCATE));
    this.runId = runId;
    this.stage = stage;
    this.limit = limit;
  }

  static void create(Database database, TableName name) throws SQLException {
    OwnTableRules rules = database.dialect().ownTables();
    String columns =
        String.format(
            "load_id %1$s NOT NULL, task_number %2$s NOT NULL, reject_number %2$s NOT NULL, format_version %2$s NOT NULL,"
                + " run_id %1$s, rejected_at %3$s, stage_name %4$s, column_name %4$s, reason %4$s, record_json %5$s",
            rules.text(ID_LENGTH),
            rules.number(),
            rules.timestamp(),
            rules.text(TEXT_LENGTH),
            rules.longText());
    database.execute(
        rules.create(
            database.identifiers().quote(name), columns, "load_id, task_number, reject_number"));
    database.session().commit();
  }

  /** Fails unless an existing table can take the entries. */
  static void check(Table table, TypeTable types) {
    try {
      WritePlan.into(table).check(ENTRY, types);
    } catch (FaultException e) {
      throw new FaultException(
          Fault.of(
              "Table '" + table.name() + "' is not a reject table. " + e.faults().get(0).problem(),
              "Name a table that does not exist yet, and it will be created.",
              PropertyNames.REJECT_TABLE));
    }
  }

  public StructuredRecord entry(Rejection rejection, int task, long number) {
    return StructuredRecord.builder(ENTRY)
        .set("load_id", loadId)
        .set("task_number", (long) task)
        .set("reject_number", number)
        .set("format_version", FORMAT_VERSION)
        .set("run_id", runId)
        .set("rejected_at", TimeUnit.MILLISECONDS.toMicros(System.currentTimeMillis()))
        .set("stage_name", fitted(stage))
        .set("column_name", rejection.column)
        .set("reason", fitted(rejection.fault.problem()))
        .set("record_json", RecordJson.of(rejection.record))
        .build();
  }

  private static String fitted(String text) {
    if (text.length() <= TEXT_LENGTH) {
      return text;
    }
    return text.substring(
        0, Character.isLowSurrogate(text.charAt(TEXT_LENGTH)) ? TEXT_LENGTH - 1 : TEXT_LENGTH);
  }

  boolean isOverLimit(long rejects) {
    return rejects > limit;
  }

  /** Fails if these are too many, quoting the reason of one. */
  public void requireRoom(long rejects, String reason) {
    if (isOverLimit(rejects)) {
      throw new FaultException(
          Fault.of(
              "More than " + limit + " rows were rejected. One of them: " + reason,
              "Correct the rows before this stage, or raise maxRejects.",
              PropertyNames.MAX_REJECTS));
    }
  }

  /** The same for the rows that the FROM clause gives, from this table or its staging table. */
  public void requireRoom(Database database, long rejects, String from) throws SQLException {
    if (isOverLimit(rejects)) {
      String sql =
          "SELECT "
              + column(database, "reason")
              + " FROM "
              + from
              + " AND "
              + column(database, "reject_number")
              + " = 1";
      requireRoom(rejects, database.list(sql, row -> row.getString(1)).get(0));
    }
  }

  /** What follows FROM to give this run's entries. */
  public String entriesOfRun(Database database) {
    return database.identifiers().quote(plan.table.name())
        + " WHERE "
        + column(database, "load_id")
        + " = '"
        + loadId
        + "'";
  }

  /**
   * For a retried task of a direct load. Its entries were committed with its rows, unless nothing
   * rolls back here: then they are deleted, to be written again.
   */
  public boolean provesCommitted(Database database, int task) throws SQLException {
    String entries =
        entriesOfRun(database) + " AND " + column(database, "task_number") + " = " + task;
    if (database.session().isTransactional() && plan.table.isTransactional()) {
      return database.count(entries) > 0;
    }
    database.execute("DELETE FROM " + entries);
    return false;
  }

  private String column(Database database, String name) {
    List<String> names = plan.table.columnNames();
    return database.identifiers().quote(names.get(Names.find(name, names).getAsInt()));
  }

  /** Where to look, for the log. */
  @Override
  public String toString() {
    return "table '" + plan.table.name() + "', under the load_id " + loadId;
  }

  public WritePlan plan() {
    return plan;
  }
}
