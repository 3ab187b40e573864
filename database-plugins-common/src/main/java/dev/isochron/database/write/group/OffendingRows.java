package dev.isochron.database.write.group;

import dev.isochron.database.cursor.RowCursor;
import dev.isochron.database.definition.ForeignKey;
import dev.isochron.database.definition.NewTable;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.mapping.ValueLocation;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.staging.RowRange;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds and names the rows that break a key or a constraint, where the server would not name them.
 */
final class OffendingRows {
  /** What a condition calls the table whose rows are tested. */
  static final String ROW = "isochron_c";

  private static final String PARENT = "isochron_p";
  private static final String CORRECT_IT =
      "No table was changed. Correct the row in the source, or leave it out.";

  private final Database database;
  private final GroupPlan plan;
  private final Identifiers names;

  OffendingRows(Database database, GroupPlan plan) {
    this.database = database;
    this.plan = plan;
    names = database.identifiers();
  }

  /**
   * Fails for a row that refers to no row. It locks what it reads of existing tables, where it
   * must.
   */
  void requireParents(Reference reference) throws SQLException {
    requireNone(reference, isOrphan(reference));
  }

  /** The same, among the rows whose columns equal those of some staged rows of a member. */
  void requireParents(
      Reference reference, List<String> columns, Member member, List<String> staged, RowRange rows)
      throws SQLException {
    if (rows.size() > 0) {
      requireNone(
          reference,
          String.format(
              "(%s) IN (SELECT %s FROM %s WHERE %s) AND %s",
              names.list(ROW + ".", columns),
              names.list("", staged),
              names.quote(member.area.rows()),
              rows.filter(names),
              isOrphan(reference)));
    }
  }

  private String isOrphan(Reference reference) {
    return reference.key.columns().stream()
            .map(column -> ROW + "." + names.quote(column) + " IS NOT NULL AND ")
            .collect(Collectors.joining())
        + String.format(
            "NOT EXISTS (SELECT 1 FROM %s %s WHERE %s%s)%s",
            names.quote(currentName(reference.parent, reference.key.referencedTable())),
            PARENT,
            reference.match(names, ROW, PARENT),
            locking(reference.parent),
            locking(reference.child));
  }

  /**
   * Fails for a row that has this foreign key and meets the condition, as one that lacks its
   * parent.
   */
  void requireNone(Reference reference, String condition) throws SQLException {
    ForeignKey key = reference.key;
    Optional<ValueLocation> row = first(reference.child, key.table(), key.columns(), condition);
    if (row.isPresent()) {
      throw new FaultException(
          row.get()
              .fault(
                  "its foreign key "
                      + key.name()
                      + " on "
                      + key.columns()
                      + " would refer to no row of table '"
                      + key.referencedTable()
                      + "'.",
                  reference.child == Reference.OUTSIDE
                      ? "No table was changed. Load both tables in one run, or delete or correct this row first."
                      : "No table was changed. Load the row that it refers to as well, or correct it or leave it out."));
    }
  }

  /** For a new table whose keys or checks could not be added. */
  Optional<Fault> inNewTable(int place, String refusal) throws SQLException {
    NewTable table = plan.members.get(place).newTable();
    List<List<String>> keys = new ArrayList<>(table.uniqueKeys());
    if (!table.key().isEmpty()) {
      keys.add(0, table.key());
    }
    for (List<String> key : keys) {
      String repeated =
          String.format(
              "EXISTS (SELECT 1 FROM (SELECT %1$s FROM %2$s GROUP BY %1$s HAVING COUNT(*) > 1) %3$s WHERE %4$s)",
              names.list("", key),
              names.quote(table.workingName()),
              PARENT,
              key.stream()
                  .map(names::quote)
                  .map(column -> ROW + "." + column + " = " + PARENT + "." + column)
                  .collect(Collectors.joining(" AND ")));
      Optional<ValueLocation> row = first(place, table.name(), key, repeated);
      if (row.isPresent()) {
        return Optional.of(
            row.get().fault("another row has the same " + key + ": " + refusal, CORRECT_IT));
      }
    }
    for (String check : table.checkConditions()) {
      Optional<ValueLocation> row =
          first(
              place,
              table.name(),
              Collections.emptyList(),
              "NOT (" + database.dialect().lexer().escapeQuestionMarks(check) + ")");
      if (row.isPresent()) {
        return Optional.of(
            row.get().fault("it fails the check " + check + ": " + refusal, CORRECT_IT));
      }
    }
    return Optional.empty();
  }

  /** A row that meets the condition, named by its primary key and these columns. */
  private Optional<ValueLocation> first(
      int place, TableName name, List<String> shown, String condition) throws SQLException {
    TableName current = currentName(place, name);
    String from = names.quote(current) + " " + ROW + " WHERE " + condition;
    String count = "SELECT " + database.dialect().reads().count() + "(*) FROM " + from;
    boolean isAny =
        database.cancellably(
            count,
            query -> {
              try (ResultSet rows = query.executeQuery()) {
                return rows.next() && rows.getLong(1) > 0;
              }
            });
    if (!isAny) {
      return Optional.empty();
    }
    ValueLocation location = new ValueLocation(ValueLocation.origin(name));
    List<Column> columns = namingColumns(place, current, shown);
    if (!columns.isEmpty()) {
      try (RowCursor rows = RowCursor.selectFirst(database, columns, from)) {
        Object[] row = rows.next();
        for (int i = 0; row != null && i < row.length; i++) {
          location.key(columns.get(i).name(), rows.text(row, i));
        }
      }
    }
    return Optional.of(location);
  }

  private List<Column> namingColumns(int place, TableName current, List<String> shown)
      throws SQLException {
    Table table = database.dialect().tables().find(database.connection(), current).orElse(null);
    if (table == null) {
      return Collections.emptyList();
    }
    Set<String> chosen =
        new LinkedHashSet<>(isNew(place) ? plan.members.get(place).newTable().key() : table.key());
    chosen.addAll(shown);
    return table.columns().stream()
        .filter(column -> chosen.isEmpty() || chosen.contains(column.name()))
        .filter(column -> database.dialect().types().map(column).isPresent())
        .collect(Collectors.toList());
  }

  private TableName currentName(int place, TableName name) {
    return isNew(place) ? plan.members.get(place).currentName() : name;
  }

  /** Nobody else writes to a working table. */
  private String locking(int place) {
    return isNew(place) ? "" : StagingArea.rulesOf(database).lockingRead();
  }

  private boolean isNew(int place) {
    return place != Reference.OUTSIDE && plan.members.get(place).isNew();
  }
}
