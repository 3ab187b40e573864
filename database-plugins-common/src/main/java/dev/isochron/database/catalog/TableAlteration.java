package dev.isochron.database.catalog;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DdlRules;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.values.Field;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/**
 * Changes to a table, under construction. They name columns as those are before any of the changes.
 * Both {@link #sql} and {@link #commit} fail with a {@link NoSuchTableException} if the table is
 * not there.
 */
public final class TableAlteration {
  /**
   * Another run can get in first with the same column. Where there is no lock, only a failure shows
   * it.
   */
  private static final int TRIES = 3;

  private final Database database;
  @Nullable private final String schema;
  private final String name;
  final Map<String, String> renamed = new LinkedHashMap<>();
  final List<String> dropped = new ArrayList<>();
  final List<Field> fields = new ArrayList<>();
  boolean followsNullability;
  boolean skipsWhatIsDone;

  TableAlteration(Database database, @Nullable String schema, String name) {
    this.database = database;
    this.schema = schema;
    this.name = name;
  }

  public TableAlteration renameColumn(String column, String newName) {
    renamed.put(column, newName);
    return this;
  }

  public TableAlteration dropColumn(String column) {
    dropped.add(column);
    return this;
  }

  /**
   * Adds a nullable column for each field that has none after the renames, and widens those that
   * are too narrow, where the database can.
   */
  public TableAlteration evolveFor(List<Field> wanted) {
    fields.addAll(wanted);
    return this;
  }

  /**
   * The same, but a column takes NULL only if its field does, and one that cannot be widened is an
   * error. Only an empty table can get a new NOT NULL column.
   */
  public TableAlteration conformTo(List<Field> wanted) {
    followsNullability = true;
    return evolveFor(wanted);
  }

  /** A column to drop may be gone, and one to rename may have its new name. */
  public TableAlteration repeatable() {
    skipsWhatIsDone = true;
    return this;
  }

  /** Empty if the table needs no change. */
  public List<String> sql() {
    return plan().statements();
  }

  /**
   * The fields that would get a new column in the table as the caller saw it. Another run may have
   * added some since.
   */
  public List<String> newFields(Table seen) {
    return plan(seen).newFields();
  }

  private AlterPlan plan() {
    return plan(database.table(schema, name));
  }

  private AlterPlan plan(Table table) {
    try {
      return new AlterPlan(database, table, this);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Takes no lock if there is nothing to change. Gives the table as it then is. */
  public Table commit() {
    AlterPlan plan = plan();
    plan.warn();
    for (int tries = 1; !plan.statements().isEmpty(); tries++) {
      try {
        runLocked(plan.table().name());
        break;
      } catch (SQLException e) {
        AlterPlan next = plan();
        if (tries == TRIES || next.statements().equals(plan.statements())) {
          throw failure(e);
        }
        plan = next;
      }
    }
    return database.table(schema, name);
  }

  /** Plans again under the lock, so that no run undoes what another has widened. */
  private void runLocked(TableName table) throws SQLException {
    DdlRules rules = database.ddl();
    boolean leavesTransaction =
        !rules.altersInATransaction() && database.session().isTransactional();
    database.session().rollback();
    try {
      rules.lock(table);
      List<String> statements = sql();
      if (leavesTransaction) {
        runEachAlone(statements);
      } else {
        DdlRunner.run(database, statements);
      }
      database.session().commit();
    } finally {
      DdlRunner.rollBack(database);
      rules.unlock(table);
    }
  }

  private void runEachAlone(List<String> statements) throws SQLException {
    database.session().rollback();
    database.connection().setAutoCommit(true);
    try {
      DdlRunner.run(database, statements);
    } finally {
      database.connection().setAutoCommit(false);
    }
  }

  private FaultException failure(SQLException cause) {
    return database.failure(
        "Could not alter table '" + name + "'",
        cause,
        "Check that the user may alter it, that nothing depends on the column, and that no long transaction holds it.",
        PropertyNames.TABLE_NAME);
  }
}
