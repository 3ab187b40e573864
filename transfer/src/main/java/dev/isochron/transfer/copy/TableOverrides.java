package dev.isochron.transfer.copy;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.FaultException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Gives tables the settings that a job has for their names, or for patterns. */
public final class TableOverrides {
  private TableOverrides() {}

  /** A table gets the settings of the key that names it, or else of the first that matches it. */
  public static <T> Map<TableName, T> resolve(Database database, Map<String, T> own) {
    Map<TableName, T> byName = new HashMap<>();
    Map<TableName, T> byPattern = new HashMap<>();
    own.forEach(
        (typed, settings) -> {
          for (TableName name : TableChoice.names(database, typed)) {
            if (TableChoice.isPattern(typed)) {
              byPattern.putIfAbsent(name, settings);
            } else if (byName.put(name, settings) != null) {
              throw new FaultException(
                  "Two items of the job name table '" + name + "'.", "Keep one.");
            }
          }
        });
    byPattern.putAll(byName);
    return byPattern;
  }

  /**
   * Which columns one table leaves out, of those that several tables are told to. A column need
   * only be in one of them; one that is in none stays in the list, for the planner to refuse.
   */
  public static List<String> excludedOf(Table table, List<Table> sharers, List<String> excluded) {
    return excluded.stream()
        .filter(name -> has(table, name) || sharers.stream().noneMatch(other -> has(other, name)))
        .collect(Collectors.toList());
  }

  private static boolean has(Table table, String column) {
    return table.columnNames().stream().anyMatch(column::equalsIgnoreCase);
  }
}
