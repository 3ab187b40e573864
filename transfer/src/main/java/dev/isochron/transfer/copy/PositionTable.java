package dev.isochron.transfer.copy;

import dev.isochron.database.ddl.OwnTableRules;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.values.Sha256;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/**
 * The target's table of {@link CopyPosition}s: a row for each copy, and one for each of its tables.
 * A copy is known by its tables, so its patterns can be edited.
 */
final class PositionTable {
  private static final String NAME = OwnTableRules.POSITIONS;

  private static final int FORMAT = 1;
  private static final int ID_LENGTH = 64;
  private static final int TEXT_LENGTH = 1000;
  private static final String COLUMNS =
      "entry_id, format_version, copy_name, round_number, log_position, target_table, source_table, table_version";

  private final Database database;
  private final String table;

  PositionTable(Database target) {
    database = target;
    table = target.identifiers().quote(new TableName(target.identifiers().asCreated(NAME)));
  }

  private boolean exists() {
    return database.findTable(null, NAME, PropertyNames.TABLE_NAME).isPresent();
  }

  List<CopyPosition> all() throws SQLException {
    List<CopyPosition> copies = new ArrayList<>();
    if (!exists()) {
      return copies;
    }
    Map<String, Map<String, CopyPosition.Followed>> tables = new HashMap<>();
    database.list(
        "SELECT " + COLUMNS + " FROM " + table,
        row -> {
          requireFormat(row.getLong(2));
          String name = row.getString(3);
          long round = row.getLong(4);
          String position = row.getString(5);
          String target = row.getString(6);
          Map<String, CopyPosition.Followed> own =
              tables.computeIfAbsent(name, first -> new HashMap<>());
          if (target == null) {
            copies.add(new CopyPosition(name, round, position, own));
          } else {
            own.put(target, new CopyPosition.Followed(row.getString(7), row.getString(8)));
          }
          return name;
        });
    return copies;
  }

  /** The copy that has any of these targets. */
  Optional<CopyPosition> find(Collection<String> targets) throws SQLException {
    List<CopyPosition> copies = all();
    copies.removeIf(copy -> Collections.disjoint(copy.tables.keySet(), targets));
    if (copies.size() > 1) {
      throw new FaultException(
          "These tables belong to several copies that follow changes: "
              + copies.stream()
                  .map(copy -> new TreeSet<>(copy.tables.keySet()).toString())
                  .sorted()
                  .collect(Collectors.joining(" and "))
              + ".",
          "Run each by itself, or stop all but one.");
    }
    return copies.stream().findFirst();
  }

  private static void requireFormat(long format) {
    if (format != FORMAT) {
      throw new FaultException(
          "Table '" + NAME + "' has the format " + format + ", from a later release.",
          "Upgrade Isochron.");
    }
  }

  /** Commits. It comes before the source holds anything, so that nothing there is ever nameless. */
  void add(CopyPosition copy) throws SQLException {
    if (!exists()) {
      OwnTableRules rules = database.dialect().ownTables();
      String columns =
          String.format(
              "entry_id %1$s NOT NULL, format_version %2$s NOT NULL, copy_name %1$s NOT NULL, round_number %2$s,"
                  + " log_position %4$s, target_table %3$s, source_table %3$s, table_version %1$s",
              rules.text(ID_LENGTH), rules.number(), rules.text(TEXT_LENGTH), rules.longText());
      database.session().rollback();
      database.execute(rules.create(table, columns, "entry_id"));
      database.session().commit();
    }
    run(
        "INSERT INTO "
            + table
            + " (entry_id, format_version, copy_name, round_number) VALUES (?, "
            + FORMAT
            + ", ?, 0)",
        copy.name,
        copy.name);
    addTables(copy);
    database.session().commit();
  }

  private void addTables(CopyPosition copy) throws SQLException {
    for (Map.Entry<String, CopyPosition.Followed> each : copy.tables.entrySet()) {
      run(
          "INSERT INTO "
              + table
              + " ("
              + COLUMNS
              + ") VALUES (?, "
              + FORMAT
              + ", ?, NULL, NULL, ?, ?, ?)",
          Sha256.of(each.getKey()),
          copy.name,
          each.getKey(),
          each.getValue().source,
          each.getValue().version);
    }
  }

  /** In the caller's transaction. */
  void move(CopyPosition from, CopyPosition to) throws SQLException {
    int moved =
        run(
            "UPDATE "
                + table
                + " SET round_number = "
                + to.round
                + ", log_position = ? WHERE entry_id = ? AND round_number = "
                + from.round,
            to.position,
            from.name);
    if (moved != 1) {
      throw new FaultException(
          "Another run of this copy has moved its position, or stopped it. This one changed no table.",
          "Let one run at a time follow these tables.");
    }
    if (!from.tables.equals(to.tables)) {
      run("DELETE FROM " + table + " WHERE copy_name = ? AND target_table IS NOT NULL", to.name);
      addTables(to);
    }
  }

  /** Commits. The table stays, since another copy may be adding its rows. */
  void remove(CopyPosition copy) throws SQLException {
    run("DELETE FROM " + table + " WHERE copy_name = ?", copy.name);
    database.session().commit();
  }

  private int run(String sql, @Nullable String... values) throws SQLException {
    return database.cancellably(
        sql,
        statement -> {
          int position = 1;
          for (String value : Objects.requireNonNull(values)) {
            statement.setString(position++, value);
          }
          return statement.executeUpdate();
        });
  }

  /** The position of the copy that has any of these tables' targets. */
  static Optional<CopyPosition> among(DatabasePool to, List<PlannedTable> tables) {
    Set<String> targets =
        tables.stream().map(table -> table.qualifiedTarget).collect(Collectors.toSet());
    return with(to, positions -> positions.find(targets));
  }

  /** The same, with none of a plan's checks. */
  static Optional<CopyPosition> of(
      DatabasePool from, DatabasePool to, JobOptions job, List<TableRequest> requests) {
    try (Database source = from.open();
        Database target = to.open()) {
      return among(to, new JobPlanner(source, target, job).resolve(requests));
    }
  }

  /** Work on the table. */
  @FunctionalInterface
  interface Use<T> {
    T apply(PositionTable positions) throws SQLException;
  }

  /** On a connection of its own, whose transaction it commits. */
  static <T> T with(DatabasePool to, Use<T> use) {
    try (Database target = to.open()) {
      try {
        T result = use.apply(new PositionTable(target));
        target.session().commit();
        return result;
      } catch (SQLException e) {
        throw target.failure(
            "Could not keep the copy's position in table '" + NAME + "'",
            e,
            "Let the user create that table in the connection's own schema, and read and write it.");
      }
    }
  }
}
