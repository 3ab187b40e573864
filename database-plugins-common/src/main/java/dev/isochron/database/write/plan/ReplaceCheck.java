package dev.isochron.database.write.plan;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.StagingRules;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.database.transaction.FaultCollector;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Refuses a replace whose DELETE could reach beyond its table. */
public final class ReplaceCheck {
  private ReplaceCheck() {}

  static void run(Database database, Table table, FaultCollector faults) {
    StagingRules rules = StagingArea.rulesOf(database);
    TableName name = table.name();
    if (!table.descendants().isEmpty() && !table.isOnly()) {
      faults.add(
          Fault.of(
              replacing(table)
                  + "delete those of "
                  + table.descendants()
                  + ", which inherit from it.",
              "Name it as ONLY "
                  + database.identifiers().quote(name)
                  + " to replace its own rows alone.",
              PropertyNames.WRITE_MODE));
    }
    try {
      if (rules.tablesLike(database.connection(), name).stream()
          .noneMatch(name.table()::equalsIgnoreCase)) {
        faults.add(
            Fault.of(
                "'"
                    + name
                    + "' is not a plain table, so nothing tells what deleting its rows would reach.",
                "Replace the rows of the table behind it.",
                PropertyNames.WRITE_MODE));
      }
      List<String> triggers =
          rules.triggers(database.connection(), name, StagingRules.TriggerEvent.DELETE);
      if (!triggers.isEmpty()) {
        faults.add(firesTriggers(table, "its DELETE triggers " + new TreeSet<>(triggers)));
      }
    } catch (SQLException e) {
      throw failedLookup(database, e);
    }
  }

  /** The fault of a table whose DELETE a foreign key passes on to another. */
  public static Optional<Fault> cascade(Database database, Table table) {
    try {
      Set<String> others =
          new TreeSet<>(
              StagingArea.rulesOf(database).cascadesFrom(database.connection(), table.name()));
      others.removeIf(StagingArea::isStagingName);
      return others.isEmpty()
          ? Optional.empty()
          : Optional.of(
              Fault.of(
                  replacing(table) + "delete or change rows of " + others + ", by a foreign key.",
                  "Use {operationName=upsert} with {writeMode=append}, or take the ON DELETE action off the key.",
                  PropertyNames.WRITE_MODE));
    } catch (SQLException e) {
      throw failedLookup(database, e);
    }
  }

  private static FaultException failedLookup(Database database, SQLException cause) {
    return database.failure(
        "Could not look up the table's triggers and foreign keys",
        cause,
        "Check that the user may read the catalog.",
        PropertyNames.WRITE_MODE);
  }

  public static Fault firesTriggers(Table table, String triggers) {
    return Fault.of(
        replacing(table) + "fire " + triggers + " for every row, which can change other tables.",
        "Use {operationName=upsert} with {writeMode=append}, or disable or drop the trigger.",
        PropertyNames.WRITE_MODE);
  }

  private static String replacing(Table table) {
    return "Replacing the rows of table '" + table.name() + "' would ";
  }
}
