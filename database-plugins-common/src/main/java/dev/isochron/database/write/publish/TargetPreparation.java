package dev.isochron.database.write.publish;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.StagingRules;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.sql.KeyJoin;
import dev.isochron.database.staging.RowRange;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.table.TableName;
import dev.isochron.database.write.plan.ReplaceCheck;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.fault.FaultException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Optional;
import java.util.OptionalLong;

/** What a publishing transaction does to its target before the first row. */
final class TargetPreparation {
  private final Database database;
  private final WritePlan plan;
  private final StagingRules rules;

  TargetPreparation(Database database, WritePlan plan) {
    this.database = database;
    this.plan = plan;
    this.rules = StagingArea.rulesOf(database);
  }

  void lock() throws SQLException {
    Optional<String> lock =
        rules.lock(
            database.identifiers().quote(plan.table().name()),
            plan.replaces() || plan.canRepeatKeys());
    if (lock.isPresent() && (plan.replaces() || plan.operation().isKeyed())) {
      database.execute(lock.get());
    }
  }

  void emptyIfReplacing() throws SQLException {
    if (plan.replaces()) {
      deleteWithoutTriggers(rules.emptying(database.rowsOf(plan.table())));
    }
  }

  /** Deletes the rows that have these staged keys. */
  void delete(TableName staged, RowRange keys) throws SQLException {
    String delete = rules.delete(joinByKey(database, plan, staged, keys));
    if (plan.replaces()) {
      deleteWithoutTriggers(delete);
    } else {
      database.execute(delete);
    }
  }

  /** These staged rows and the target's, in a join that sets no column. */
  static KeyJoin joinByKey(Database database, WritePlan plan, TableName staged, RowRange keys) {
    Identifiers names = database.identifiers();
    return new KeyJoin(
        names,
        plan.tableName(),
        database.rowsOf(plan.table()),
        staged,
        keys.filter(names),
        plan.key(),
        Collections.emptyList());
  }

  private void deleteWithoutTriggers(String delete) throws SQLException {
    OptionalLong before = rules.changingStatements(database.connection());
    database.execute(delete);
    if (before.isPresent()
        && rules.changingStatements(database.connection()).orElse(0) > before.getAsLong() + 1) {
      throw new FaultException(
          ReplaceCheck.firesTriggers(plan.table(), "a trigger that this user cannot see"));
    }
  }
}
