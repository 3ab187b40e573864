package dev.isochron.database.staging;

import dev.isochron.database.ddl.OwnTableRules;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.StagingRules;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.table.TableName;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Creates, renames and drops the tables that a group of loads has in one schema. Each commits. */
public final class GroupTables {
  /** PostgreSQL holds a lock on every table and index that a transaction drops. */
  private static final int DROPPED_AT_ONCE = 100;

  private static final int NAME_LENGTH = 300;

  private final Database database;
  private final StagingArea area;
  private final StagingRules rules;
  private final Identifiers names;

  public GroupTables(Database database, StagingArea area) {
    this.database = database;
    this.area = area;
    rules = StagingArea.rulesOf(database);
    names = database.identifiers();
  }

  /**
   * Creates the lease, whose lock then belongs to this connection, and the manifest of the working
   * tables' new names.
   */
  public void create(Map<TableName, TableName> newNames) throws SQLException {
    new StagingTables(database, area).createLease();
    if (newNames.isEmpty()) {
      return;
    }
    // Renaming the manifest shows that the account can rename, while nothing depends on it yet.
    String draft = names.quote(area.working());
    OwnTableRules own = StagingArea.bookkeepingRulesOf(database);
    String columns =
        String.format("working_name %1$s NOT NULL, final_name %1$s", own.text(NAME_LENGTH));
    database.execute(own.create(draft, columns, "working_name"));
    try (PreparedStatement insert =
        database
            .connection()
            .prepareStatement(
                "INSERT INTO " + draft + " (working_name, final_name) VALUES (?, ?)")) {
      for (Map.Entry<TableName, TableName> each : newNames.entrySet()) {
        insert.setString(1, each.getKey().table());
        insert.setString(2, each.getValue().table());
        insert.addBatch();
      }
      insert.executeBatch();
    }
    rename(database, Collections.singletonMap(area.working(), area.manifest()));
    database.session().commit();
  }

  /** Within the connection's transaction, where the database allows. */
  public static void rename(Database database, Map<TableName, TableName> newNames)
      throws SQLException {
    if (!newNames.isEmpty()) {
      for (String sql : StagingArea.rulesOf(database).rename(database.identifiers(), newNames)) {
        database.execute(sql);
      }
    }
  }

  /** The final names of the tables that the group creates here. */
  List<String> newTables() throws SQLException {
    return manifest(area.existingOfGroup(database)).values().stream()
        .map(TableName::table)
        .collect(Collectors.toList());
  }

  private Map<TableName, TableName> manifest(List<TableName> existing) throws SQLException {
    Map<TableName, TableName> newNames = new LinkedHashMap<>();
    TableName manifest = area.manifest();
    if (existing.contains(manifest)) {
      database.list(
          "SELECT working_name, final_name FROM " + names.quote(manifest),
          row ->
              newNames.put(manifest.sibling(row.getString(1)), manifest.sibling(row.getString(2))));
    }
    return newNames;
  }

  /** The working tables that have yet to be renamed, with their new names. */
  public Map<TableName, TableName> unrenamed() throws SQLException {
    List<TableName> existing = area.existingOfGroup(database);
    Map<TableName, TableName> newNames = manifest(existing);
    newNames.keySet().retainAll(new HashSet<>(existing));
    return newNames;
  }

  /**
   * Makes the group's outcome final, waiting for a transaction that is publishing it. If that has
   * committed, the tables that it left under working names are renamed.
   */
  public void finish() throws SQLException {
    finish(StagingTables.DROP_SECONDS);
  }

  void finish(int seconds) throws SQLException {
    if (area.existingOfGroup(database).contains(area.lease())
        && new StagingLease(database, area).settle(seconds).orElse(false)) {
      rename(database, unrenamed());
    }
    database.session().commit();
  }

  /** Drops those of its tables that exist, with the lease last. */
  public void drop() throws SQLException {
    drop(StagingTables.DROP_SECONDS);
  }

  void drop(int seconds) throws SQLException {
    List<String> tables =
        area.existingOfGroup(database).stream()
            .sorted(
                Comparator.comparing(area.lease()::equals).thenComparing(area.manifest()::equals))
            .map(names::quote)
            .collect(Collectors.toList());
    Optional<String> unchecked = rules.foreignKeyChecks(false);
    if (unchecked.isPresent()) {
      database.session().preventReuse();
      database.execute(unchecked.get());
    }
    for (int from = 0; from < tables.size(); from += DROPPED_AT_ONCE) {
      for (String sql :
          rules.dropAll(tables.subList(from, Math.min(from + DROPPED_AT_ONCE, tables.size())))) {
        database.execute(sql, seconds);
      }
      database.session().commit();
    }
  }
}
