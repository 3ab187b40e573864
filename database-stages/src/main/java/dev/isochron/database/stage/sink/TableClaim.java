package dev.isochron.database.stage.sink;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.TableName;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.values.Sha256;
import io.cdap.cdap.etl.api.action.SettableArguments;
import io.cdap.cdap.etl.api.batch.BatchContext;

/**
 * Keeps a table that one sink replaces from the run's other sinks, whose rows that would delete.
 * Stages see each other only through the run's arguments.
 */
final class TableClaim {
  private static final String REPLACED = "isochron.replaces.";
  private static final String WRITTEN = "isochron.writes.";

  private TableClaim() {}

  /** Tells a table from all others, and holds no secret. */
  static String identityOf(String server, Database database, TableName table) {
    return Sha256.of(server, database.catalog(), table.toString());
  }

  static void make(BatchContext context, String server, Database database, WritePlan plan) {
    String table = identityOf(server, database, plan.tableName());
    SettableArguments arguments = context.getArguments();
    String other = arguments.get((plan.replaces() ? WRITTEN : REPLACED) + table);
    if (other != null && !other.equals(context.getStageName())) {
      throw new FaultException(
          "Stage '"
              + other
              + "' writes table '"
              + plan.tableName()
              + "' too, and one of the two replaces its rows.",
          "Connect both inputs to one sink.",
          PropertyNames.WRITE_MODE);
    }
    arguments.set(WRITTEN + table, context.getStageName());
    if (plan.replaces()) {
      arguments.set(REPLACED + table, context.getStageName());
    }
  }
}
