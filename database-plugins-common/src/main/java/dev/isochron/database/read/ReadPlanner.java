package dev.isochron.database.read;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.mapping.ValueLocation;
import dev.isochron.database.read.incremental.IncrementalRead;
import dev.isochron.database.read.query.HiddenData;
import dev.isochron.database.read.query.QueryTemplate;
import dev.isochron.database.read.query.ResultColumn;
import dev.isochron.database.read.query.SelectExpressions;
import dev.isochron.database.read.split.SplitKey;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.database.transaction.FaultCollector;
import dev.isochron.fault.PropertyNames;
import dev.isochron.values.Field;
import dev.isochron.values.Names;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Turns a {@link ReadSpec} into a {@link ReadPlan}, using only the catalog and prepared SQL. */
final class ReadPlanner {
  private final Database database;
  private final ReadSpec spec;

  ReadPlanner(Database database, ReadSpec spec) {
    this.database = database;
    this.spec = spec;
  }

  ReadPlan plan() {
    database.beginReading();
    if (spec.table != null) {
      return planTable(spec.table);
    }
    return spec.importQuery != null
        ? planQuery(spec.importQuery)
        : planTable(database.table(spec.dbSchemaName, Objects.requireNonNull(spec.tableName)));
  }

  private ReadPlan planTable(Table table) {
    String from = QueryTemplate.from(database, table);
    // A catalog knows no columns for a view that is bound only when it is read.
    QueryTemplate everyRow = QueryTemplate.select(database, table, wantedColumns(table));
    QueryTemplate query =
        spec.where == null ? everyRow : everyRow.where(spec.where, database.dialect().lexer());
    List<ResultColumn> result = describe(query, PropertyNames.TABLE_NAME);
    if (!spec.allowsHiddenData) {
      HiddenData.requireNone(database, query.whole(), table);
    }
    Set<String> notNull =
        table.columns().stream()
            .filter(column -> !column.isNullable())
            .map(Column::name)
            .collect(Collectors.toSet());
    FaultCollector collector = new FaultCollector(database);
    Optional<ResultLayout> layout =
        collector.attempt(
            () ->
                layout(
                    result,
                    column -> !notNull.contains(column.name()),
                    column -> ValueLocation.origin(table.name()),
                    table.key()));
    Optional<SplitKey> key =
        collector
            .attempt(() -> new SplitKeyPlanner(database, spec).forTable(table, query, from))
            .map(
                found ->
                    spec.splitBy == null
                            || SplitKeyPlanner.columnOf(spec.splitBy, table.key()).isPresent()
                        ? found.asPrimary()
                        : found);
    List<Column> all = table.columns().isEmpty() ? ResultColumn.columnsOf(result) : table.columns();
    Optional<IncrementalRead> increment =
        incrementalIndex(all, collector)
            .flatMap(
                index ->
                    collector.attempt(
                        () ->
                            increment(
                                table.name().toString(),
                                all.get(index),
                                named(table.key(), all),
                                from)));
    collector.throwIfAny();
    return planOf(
        increment.isPresent() ? query.andWindow() : query, layout.get(), all, key, increment);
  }

  private Optional<Integer> incrementalIndex(List<Column> columns, FaultCollector collector) {
    return Optional.ofNullable(spec.incrementalColumn)
        .flatMap(name -> collector.attempt(() -> IncrementPlanner.indexOf(name, columns)));
  }

  private static List<Column> named(List<String> names, List<Column> columns) {
    return names.stream()
        .map(name -> columns.get(Column.namesOf(columns).indexOf(name)))
        .collect(Collectors.toList());
  }

  private IncrementalRead increment(String table, Column column, List<Column> key, String from) {
    return new IncrementPlanner(database, spec)
        .plan(database.catalog() + "/" + table, column, key, from);
  }

  private ReadPlan planOf(
      QueryTemplate query,
      ResultLayout layout,
      List<Column> sourceColumns,
      Optional<SplitKey> key,
      Optional<IncrementalRead> increment) {
    QueryTemplate converted = SelectExpressions.around(query, layout.columns, database);
    return new ReadPlan(
        converted, layout, sourceColumns, key.orElse(null), increment.orElse(null), spec);
  }

  /**
   * The columns of the selected fields and of the key. If a field has no column, it selects all, so
   * that the error can list them.
   */
  private Set<String> wantedColumns(Table table) {
    List<String> names = table.columnNames();
    if (spec.fields == null) {
      return new LinkedHashSet<>(names);
    }
    List<String> fieldNames = names.stream().map(spec.fieldNaming).collect(Collectors.toList());
    Set<String> wanted = new LinkedHashSet<>(table.key());
    if (spec.incrementalColumn != null) {
      Names.find(spec.incrementalColumn, names).ifPresent(index -> wanted.add(names.get(index)));
    }
    for (String field : spec.fields.names()) {
      OptionalInt index = Names.find(field, fieldNames);
      if (!index.isPresent()) {
        return new LinkedHashSet<>(names);
      }
      wanted.add(names.get(index.getAsInt()));
    }
    return wanted;
  }

  private ReadPlan planQuery(String sql) {
    QueryTemplate query =
        QueryTemplate.parse(sql, database.dialect().lexer(), PropertyNames.IMPORT_QUERY);
    List<ResultColumn> result = describe(query, PropertyNames.IMPORT_QUERY);
    if (!spec.allowsHiddenData) {
      HiddenData.requireNone(database, query.whole(), null);
    }
    List<Column> columns = ResultColumn.columnsOf(result);
    FaultCollector collector = new FaultCollector(database);
    Optional<ResultLayout> layout =
        collector.attempt(
            () ->
                layout(
                    result,
                    column -> true,
                    column ->
                        column.table().isEmpty()
                            ? "The query"
                            : ValueLocation.origin(TableName.of(column.table())),
                    keyOf(result)));
    Optional<SplitKey> key =
        collector
            .attempt(
                () -> new SplitKeyPlanner(database, spec).forQuery(query, Column.namesOf(columns)))
            .map(found -> splitsByPrimaryKey(result) ? found.asPrimary() : found);
    Optional<IncrementalRead> increment =
        incrementalIndex(columns, collector)
            .map(result::get)
            .flatMap(
                column ->
                    collector.attempt(
                        () ->
                            increment(
                                column.table(),
                                column.column(),
                                named(primaryKeyOf(column.table(), result), columns),
                                query.asSubquery())));
    collector.throwIfAny();
    QueryTemplate splittable = key.isPresent() ? SplitKeyPlanner.splittable(query) : query;
    if (!increment.isPresent()) {
      return planOf(splittable, layout.get(), columns, key, increment);
    }
    describe(splittable.insideWindow(), PropertyNames.IMPORT_QUERY);
    return planOf(splittable.insideWindow(), layout.get(), columns, key, increment);
  }

  /** The primary key of the query's first table, if the query returns it; else splitBy. */
  private List<String> keyOf(List<ResultColumn> result) {
    String table =
        result.stream()
            .map(column -> column.table())
            .filter(name -> !name.isEmpty())
            .findFirst()
            .orElse("");
    List<String> key = primaryKeyOf(table, result);
    return key.isEmpty() && spec.splitBy != null ? Collections.singletonList(spec.splitBy) : key;
  }

  private boolean splitsByPrimaryKey(List<ResultColumn> result) {
    OptionalInt index =
        SplitKeyPlanner.columnOf(
            Objects.requireNonNull(spec.splitBy), Column.namesOf(ResultColumn.columnsOf(result)));
    if (!index.isPresent()) {
      return false;
    }
    ResultColumn column = result.get(index.getAsInt());
    return primaryKeyOf(column.table(), result).contains(column.column().name());
  }

  /** Empty unless the query returns all of it. */
  private List<String> primaryKeyOf(String table, List<ResultColumn> result) {
    List<String> labels =
        result.stream()
            .filter(column -> column.table().equals(table))
            .map(column -> column.column().name())
            .collect(Collectors.toList());
    try {
      Optional<Table> found =
          table.isEmpty()
              ? Optional.empty()
              : database.dialect().tables().find(database.connection(), TableName.of(table));
      List<String> key = found.map(Table::key).orElse(Collections.emptyList());
      return labels.containsAll(key) ? key : Collections.emptyList();
    } catch (SQLException e) {
      throw database.failure(
          "Could not look up the query's table",
          e,
          "Check that the user may read the catalog.",
          PropertyNames.IMPORT_QUERY);
    }
  }

  private ResultLayout layout(
      List<ResultColumn> result,
      Predicate<Column> isNullable,
      Function<ResultColumn, String> origin,
      List<String> key) {
    TypeTable types = database.dialect().types();
    List<Column> columns = ResultColumn.columnsOf(result);
    List<String> labels = Column.namesOf(columns);
    FieldResolver resolver = new FieldResolver(types, spec, columns);
    int[] fieldColumns = resolver.resolve();
    List<Field> fields = new ArrayList<>();
    for (int index : fieldColumns) {
      Column column = columns.get(index);
      fields.add(
          new Field(
              resolver.fieldNames().get(fields.size()),
              types.map(column).get().valueType(),
              isNullable.test(column),
              column.declaration()));
    }
    return new ResultLayout(
        columns,
        result.stream().map(origin).collect(Collectors.toList()),
        fields,
        fieldColumns,
        key.stream()
            .mapToInt(name -> Names.find(name, labels).orElse(-1))
            .filter(index -> index >= 0 && types.map(columns.get(index)).isPresent())
            .toArray());
  }

  private List<ResultColumn> describe(QueryTemplate query, String property) {
    try {
      return ResultColumn.describe(database, query.whole());
    } catch (SQLException e) {
      throw database.failure(
          "The database refused the query",
          e,
          "Check {" + property + "}, and that the user may read what it names.",
          property);
    }
  }
}
