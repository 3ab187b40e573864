package dev.isochron.transfer.copy;

import static java.util.stream.Collectors.toList;

import dev.isochron.database.changes.ChangedKeys;
import dev.isochron.database.cursor.RowCursor;
import dev.isochron.database.dialect.ChangeLog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.values.Kind;
import dev.isochron.values.Names;
import dev.isochron.values.ValueRules;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Adds to a round's keys those of the rows that a cascade has reached. The source's log lacks them,
 * but the target still has them as they were. It goes only by numbers, which both sides compare
 * alike. Any other table is copied whole.
 */
final class CascadedRows implements ChangeLog.Listener {
  /** The longest IN list that every database takes. */
  private static final int VALUES_PER_QUERY = 1000;

  /** Without an index, each query scans the target's table. */
  private static final int MOST_VALUES = 100 * VALUES_PER_QUERY;

  private final TypeTable sourceTypes;
  private final DatabasePool to;
  private final Map<TableName, PlannedTable> tables = new HashMap<>();
  private final ChangedKeys keys;
  private final Map<List<Object>, Search> searches = new LinkedHashMap<>();

  /** The rows of one table that had any of some values in one column. */
  private static final class Search {
    final PlannedTable table;
    final String column;
    final String reason;
    final Set<Object> values = new LinkedHashSet<>();

    Search(PlannedTable table, String column, String reason) {
      this.table = table;
      this.column = column;
      this.reason = reason;
    }
  }

  /** The tables that are copied whole anyway need no search. */
  CascadedRows(
      DatabasePool from,
      DatabasePool to,
      List<PlannedTable> all,
      Set<PlannedTable> whole,
      ChangedKeys keys) {
    sourceTypes = from.dialect().types();
    this.to = to;
    this.keys = keys;
    all.stream()
        .filter(table -> !whole.contains(table))
        .forEach(table -> tables.put(table.copy.source.name(), table));
  }

  @Override
  public void changed(Table table, Object[] key) {
    keys.changed(table, key);
  }

  @Override
  public void changedWholly(Table table, String reason) {
    keys.changedWholly(table, reason);
  }

  @Override
  public void cascaded(Table table, String column, Object value, String reason) {
    PlannedTable planned = tables.get(table.name());
    if (planned == null || keys.whollyChanged(table).isPresent()) {
      return;
    }
    Search search =
        searches.computeIfAbsent(
            Arrays.asList(table.name(), column), first -> new Search(planned, column, reason));
    search.values.add(value);
    if (search.values.size() > MOST_VALUES) {
      keys.changedWholly(table, reason);
      search.values.clear();
    }
  }

  /** After the log has been read. */
  void finish() {
    for (Search search : searches.values()) {
      Table source = search.table.copy.source;
      if (!keys.whollyChanged(source).isPresent() && !run(search)) {
        keys.changedWholly(source, search.reason);
      }
    }
  }

  /** False if the target cannot tell. */
  private boolean run(Search search) {
    PlannedTable table = search.table;
    List<String> needed = new ArrayList<>(table.copy.source.key());
    needed.add(search.column);
    List<Column> columns = new ArrayList<>();
    needed.forEach(name -> numberInTarget(table, name).ifPresent(columns::add));
    if (columns.size() < needed.size() || !hasEveryRowAsItWas(table.copy.options)) {
      return false;
    }
    Column referring = columns.remove(columns.size() - 1);
    List<String> numbers =
        search.values.stream().map(value -> decimal(value).toPlainString()).collect(toList());
    try (Database target = to.open()) {
      String rows =
          target.rowsOf(Objects.requireNonNull(table.existing))
              + " WHERE "
              + target.identifiers().quote(referring.name());
      try {
        for (int i = 0; i < numbers.size(); i += VALUES_PER_QUERY) {
          List<String> some = numbers.subList(i, Math.min(i + VALUES_PER_QUERY, numbers.size()));
          addKeys(
              target, table.copy.source, columns, rows + " IN (" + String.join(", ", some) + ")");
        }
        return true;
      } catch (SQLException e) {
        throw target.failure(
            "Could not look into table '" + table.target + "'", e, "Let the user read it.");
      }
    }
  }

  private static boolean hasEveryRowAsItWas(CopyOptions options) {
    return options.where == null
        && options.rejectTable == null
        && options.readRules.onInvalidValue() == ValueRules.OnInvalidValue.FAIL
        && !options.readRules.truncates()
        && !options.loadRules.truncates();
  }

  /** The target's column for one of the source's, if both hold exact numbers. */
  private Optional<Column> numberInTarget(PlannedTable table, String name) {
    String renamed = table.copy.columns.get(name);
    Table target = Objects.requireNonNull(table.existing);
    OptionalInt place =
        renamed == null ? OptionalInt.empty() : Names.find(renamed, target.columnNames());
    if (!place.isPresent() || !isNumber(table.copy.source.column(name), sourceTypes)) {
      return Optional.empty();
    }
    return Optional.of(target.columns().get(place.getAsInt()))
        .filter(column -> isNumber(column, to.dialect().types()));
  }

  private static boolean isNumber(Column column, TypeTable types) {
    return isOfKind(column, types, Kind.INTEGER) || isOfKind(column, types, Kind.DECIMAL);
  }

  private static boolean isOfKind(Column column, TypeTable types, Kind<?> kind) {
    return types.map(column).filter(mapping -> mapping.kind() == kind).isPresent();
  }

  private void addKeys(Database target, Table source, List<Column> columns, String from)
      throws SQLException {
    List<Boolean> areIntegers =
        source.key().stream()
            .map(name -> isOfKind(source.column(name), sourceTypes, Kind.INTEGER))
            .collect(toList());
    try (RowCursor rows = RowCursor.select(target, columns, from, statement -> {})) {
      for (Object[] key = rows.next(); key != null; key = rows.next()) {
        for (int i = 0; i < key.length; i++) {
          BigDecimal number = decimal(key[i]);
          key[i] = areIntegers.get(i) ? (Object) number.longValue() : number;
        }
        keys.changed(source, key);
      }
    }
  }

  private static BigDecimal decimal(Object number) {
    return number instanceof Long ? BigDecimal.valueOf((Long) number) : (BigDecimal) number;
  }
}
