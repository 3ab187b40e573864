package dev.isochron.database.write.commit;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.staging.Ledger;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.send.BoundColumn;
import dev.isochron.database.write.send.Loader;
import dev.isochron.fault.FaultException;
import java.sql.SQLException;
import java.util.List;

/**
 * One task attempt's rows in the working table of a group's new table. Only one attempt of a task
 * can commit. Its rejects are staged, to be published with the group.
 */
final class WorkingOutput implements TaskOutput {
  private final Database database;
  private final WritePlan plan;
  private final TaskAttempt attempt;
  private final TaskOutput rows;
  private final TaskOutput rejects;
  private final Ledger ledger;
  private final boolean isCommitted;

  WorkingOutput(
      Database database, WritePlan plan, StagingArea area, TaskAttempt attempt, TaskOutput rows)
      throws SQLException {
    this.database = database;
    this.plan = plan;
    this.attempt = attempt;
    this.rows = rows;
    area.prepare(database);
    rejects = new StagedOutput(database, plan, area, attempt);
    ledger = new Ledger(database, area);
    isCommitted = !attempt.isFirst() && ledger.has(attempt.task());
    if (!attempt.isFirst() && !isCommitted && !plan.table().isTransactional()) {
      throw new FaultException(
          "Table '"
              + plan.tableName()
              + "' cannot roll back, so a task that failed cannot be tried again.",
          "Run the copy again.");
    }
  }

  @Override
  public boolean isAlreadyCommitted() {
    return isCommitted;
  }

  @Override
  public int addedValues(WritePlan into) {
    return outputFor(into).addedValues(into);
  }

  @Override
  public Loader open(WritePlan into, List<BoundColumn> columns, Loader.RefusalListener listener)
      throws SQLException {
    return outputFor(into).open(into, columns, listener);
  }

  private TaskOutput outputFor(WritePlan into) {
    return into.equals(plan) ? rows : rejects;
  }

  @Override
  public boolean commit() throws SQLException {
    if (isCommitted || !claim()) {
      database.session().rollback();
      return false;
    }
    rejects.commit();
    return true;
  }

  /** False if another attempt has committed meanwhile. */
  private boolean claim() throws SQLException {
    try {
      ledger.claim(attempt.task(), attempt.number());
      return true;
    } catch (SQLException e) {
      if (!database.dialect().rows().isAboutRow(e)) {
        throw e;
      }
      database.session().rollback();
      if (!ledger.has(attempt.task())) {
        throw e;
      }
      return false;
    }
  }
}
