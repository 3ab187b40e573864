package dev.isochron.database.catalog;

import dev.isochron.database.ddl.ColumnChange;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DdlRules;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.ColumnSpec;
import dev.isochron.database.table.Table;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.values.DataType;
import dev.isochron.values.Field;
import dev.isochron.values.Kind;
import dev.isochron.values.Names;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The statements for a {@link TableAlteration} of a table as it is now. Making it checks all the
 * changes.
 */
final class AlterPlan {
  private static final Logger LOG = LoggerFactory.getLogger(AlterPlan.class);

  private final Database database;
  private final DdlRules rules;
  private final Table table;
  private final TableAlteration asked;
  private final Set<String> partitionColumns = new HashSet<>();

  /** The columns that stay, by the names that they will have. */
  private final Map<String, Column> kept = new LinkedHashMap<>();

  private final Map<Column, DataType> types = new HashMap<>();
  private final Map<Column, Boolean> nullability = new HashMap<>();
  private final List<ColumnSpec> added = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<String> statements = new ArrayList<>();

  AlterPlan(Database database, Table table, TableAlteration asked) throws SQLException {
    this.database = database;
    this.rules = database.ddl();
    this.table = table;
    this.asked = asked;
    new Partitioning(database)
        .of(table, Collections.emptyList())
        .forEach(each -> partitionColumns.add(each.field()));
    table.columns().forEach(column -> kept.put(column.name(), column));
    drop();
    List<String> renames = renames();
    for (Field field : asked.fields) {
      accommodate(field);
    }
    statements.addAll(rules.together(table, changes()));
    statements.addAll(renames);
    statements.addAll(rules.together(table, additions()));
  }

  Table table() {
    return table;
  }

  List<String> statements() {
    return statements;
  }

  List<String> newFields() {
    return added.stream().map(ColumnSpec::name).collect(Collectors.toList());
  }

  void warn() {
    warnings.forEach(warning -> LOG.warn("{} A value that does not fit will be refused.", warning));
  }

  private Column column(String typed, String property) {
    Column column = table.column(NewNames.among(typed, table.columnNames(), property));
    if (!kept.containsValue(column)) {
      throw fault(column, "is dropped", "Name it once.", property);
    }
    return column;
  }

  private boolean has(String typed) {
    return table.columnNames().stream().anyMatch(typed::equalsIgnoreCase);
  }

  private void drop() {
    for (String typed : asked.dropped) {
      if (asked.skipsWhatIsDone && !has(typed)) {
        continue;
      }
      Column column = column(typed, PropertyNames.DROP_COLUMNS);
      // MySQL would silently shorten the key, and PostgreSQL would drop it.
      if (table.key().contains(column.name()) || partitionColumns.contains(column.name())) {
        throw fault(
            column,
            "belongs to its key or its partitioning, so it cannot be dropped",
            "Copy the rows into a new table.",
            PropertyNames.DROP_COLUMNS);
      }
      if (asked.skipsWhatIsDone
          && asked.renamed.values().stream().anyMatch(typed::equalsIgnoreCase)) {
        throw fault(
            column,
            "is dropped and another takes its name, which a second run would drop too",
            "Do these in two steps.",
            PropertyNames.DROP_COLUMNS);
      }
      kept.remove(column.name());
      statements.add(rules.dropColumn(table, column));
    }
  }

  private List<String> renames() {
    List<String> renames = new ArrayList<>();
    for (Map.Entry<String, String> each : asked.renamed.entrySet()) {
      if (asked.skipsWhatIsDone && !has(each.getKey()) && has(each.getValue())) {
        continue;
      }
      Column column = column(each.getKey(), PropertyNames.RENAME_COLUMNS);
      NewNames.check(rules, each.getValue(), PropertyNames.RENAME_COLUMNS);
      String name = database.identifiers().adopted(each.getValue());
      if (name.equals(column.name())) {
        continue;
      }
      if (partitionColumns.contains(column.name())) {
        throw fault(
            column,
            "belongs to its partitioning, so it cannot be renamed",
            "Use a view.",
            PropertyNames.RENAME_COLUMNS);
      }
      kept.values().remove(column);
      requireFree(name, PropertyNames.RENAME_COLUMNS);
      kept.put(name, column);
      renames.add(
          rules
              .renameColumn(table, column, name)
              .orElseThrow(
                  () ->
                      fault(
                          column,
                          "cannot be renamed on this database",
                          "Use a view.",
                          PropertyNames.RENAME_COLUMNS)));
    }
    return renames;
  }

  private void requireFree(String name, String property) {
    if (kept.keySet().stream().anyMatch(name::equalsIgnoreCase)) {
      throw new FaultException(
          "Table '" + table.name() + "' has a column '" + name + "' already.",
          "Choose another name.",
          property);
    }
  }

  private boolean tryToWiden(Column column, DataType wanted) throws SQLException {
    DataType offered = rules.types().nearest(wanted, table.key().contains(column.name()));
    // An instant that exists can get more digits, even where new ones are stored as wall clocks.
    boolean isOffered =
        wanted.kind() == Kind.INSTANT ? offered.size() == wanted.size() : offered.equals(wanted);
    boolean isPossible =
        isOffered
            && column.generation() != Column.Generation.COMPUTED
            && !partitionColumns.contains(column.name())
            && !rules
                .changeColumn(table, new ColumnChange(column, wanted, column.isNullable()))
                .isEmpty();
    if (isPossible) {
      types.put(column, wanted);
    }
    return isPossible;
  }

  private FaultException notWidened(Column column, DataType wanted) {
    return fault(
        column,
        "is of type "
            + column.declaration()
            + ", which Isochron cannot widen to "
            + wanted
            + " there",
        "Change its type with your own SQL.",
        PropertyNames.SCHEMA);
  }

  private void accommodate(Field field) throws SQLException {
    List<String> names = new ArrayList<>(kept.keySet());
    OptionalInt index = Names.find(field.name(), names);
    if (!index.isPresent()) {
      if (asked.dropped.stream().anyMatch(field.name()::equalsIgnoreCase)) {
        throw new FaultException(
            "The field '" + field.name() + "' is a column to drop as well.",
            "Take it out of one of the two.",
            PropertyNames.DROP_COLUMNS);
      }
      ColumnSpec column = ColumnSpec.forFields(Collections.singletonList(field)).get(0);
      added.add(column.nullable(column.isNullable() || !asked.followsNullability));
      return;
    }
    Column column = Objects.requireNonNull(kept.get(names.get(index.getAsInt())));
    if (column.generation() == Column.Generation.COMPUTED) {
      return;
    }
    Optional<DataType> declared = database.dialect().types().portableType(column);
    Optional<DataType> wider = declared.flatMap(old -> Widening.toHold(old, field.type()));
    if (wider.isPresent() && !tryToWiden(column, wider.get())) {
      if (asked.followsNullability) {
        throw notWidened(column, wider.get());
      }
      warnings.add(notWidened(column, wider.get()).faults().get(0).problem());
    }
    if (asked.followsNullability) {
      conform(column, field);
    }
  }

  private void conform(Column column, Field field) {
    if (!Widening.canWrite(database, column, field.type())) {
      throw fault(
          column,
          "is of type " + column.declaration() + ", which cannot become " + field.typeName(),
          "Add a column under another name.",
          PropertyNames.SCHEMA);
    }
    if (!table.key().contains(column.name()) && !partitionColumns.contains(column.name())) {
      nullability.put(column, field.isNullable());
    }
  }

  private List<String> changes() throws SQLException {
    List<String> changes = new ArrayList<>();
    for (Column column : kept.values()) {
      ColumnChange change =
          new ColumnChange(
              column, types.get(column), nullability.getOrDefault(column, column.isNullable()));
      if (change.changesNullability()) {
        checkNullability(change);
      }
      if (change.changesNullability() || change.type().isPresent()) {
        changes.addAll(rules.changeColumn(table, change));
      }
    }
    return changes;
  }

  private void checkNullability(ColumnChange change) throws SQLException {
    Column column = change.column();
    if (table.key().contains(column.name())
        || column.generation() != Column.Generation.NONE
        || rules.changeColumn(table, change).isEmpty()) {
      throw fault(
          column,
          "cannot be changed to take " + (change.isNullable() ? "NULL" : "no NULL") + " there",
          "Leave it as it is, or use your own SQL.",
          PropertyNames.SCHEMA);
    }
    long nulls =
        change.isNullable()
            ? 0
            : count(" WHERE " + database.identifiers().quote(column.name()) + " IS NULL");
    if (nulls > 0) {
      throw fault(
          column,
          "is NULL in " + nulls + " rows",
          "Fill them first, or let it take NULL.",
          PropertyNames.SCHEMA);
    }
  }

  private List<String> additions() throws SQLException {
    List<String> given = newFields();
    List<String> additions = new ArrayList<>();
    for (ColumnSpec column : added) {
      String name = NewNames.forColumn(database, column.name(), given);
      requireFree(name, PropertyNames.SCHEMA);
      // MySQL would invent a value for each row.
      if (!column.isNullable() && count("") > 0) {
        throw new FaultException(
            "Table '"
                + table.name()
                + "' has rows, so the new column '"
                + name
                + "' must take NULL.",
            "Add it as nullable, fill it, and then change that.",
            PropertyNames.SCHEMA);
      }
      additions.add(
          rules.addColumn(
              table, column.named(name).typed(rules.types().nearest(column.type(), false))));
    }
    return additions;
  }

  private long count(String condition) throws SQLException {
    return database.count(database.identifiers().quote(table.name()) + condition);
  }

  private FaultException fault(Column column, String problem, String remedy, String property) {
    return new FaultException(
        "Column '" + column.name() + "' of table '" + table.name() + "' " + problem + ".",
        remedy,
        property);
  }
}
