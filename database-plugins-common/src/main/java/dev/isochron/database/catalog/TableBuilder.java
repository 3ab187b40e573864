package dev.isochron.database.catalog;

import dev.isochron.database.ddl.ColumnTypes;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DdlRules;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.ColumnSpec;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableExistsException;
import dev.isochron.database.table.TableName;
import dev.isochron.database.table.TableSpec;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.values.DataType;
import dev.isochron.values.Field;
import dev.isochron.values.PartitionExpression;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/**
 * A new table, under construction. Nothing is checked or run before {@link #sql} or {@link
 * #commit}.
 */
public final class TableBuilder {
  private final Database database;
  @Nullable private final String schema;
  private final String name;
  private final List<ColumnSpec> columns = new ArrayList<>();

  /** By name, for the columns that come from a database of the same make. */
  private final Map<String, Column> models = new HashMap<>();

  private final Map<String, String> properties = new LinkedHashMap<>();
  private List<String> key = Collections.emptyList();
  private String keyProperty = PropertyNames.PRIMARY_KEY;
  private List<PartitionExpression> partitioning = Collections.emptyList();
  private List<String> sortOrder = Collections.emptyList();
  private boolean hasExactNames;

  TableBuilder(Database database, @Nullable String schema, String name) {
    this.database = database;
    this.schema = schema;
    this.name = name;
  }

  public TableBuilder column(String columnName, DataType type, boolean nullable) {
    columns.add(new ColumnSpec(columnName, type, nullable));
    return this;
  }

  /** One for each field. Fails at once for a field that no column holds. */
  public TableBuilder columns(List<Field> fields) {
    columns.addAll(ColumnSpec.forFields(fields));
    return this;
  }

  /** The columns and the key of a table in any database. Fails at once for an unknown type. */
  public TableBuilder like(Database source, Table model) {
    model.columns().forEach(column -> like(source, column, column.name()));
    return primaryKey(model.key());
  }

  /** Some of its columns and no key. The map gives each one's exact name here. */
  public TableBuilder like(Database source, Table model, Map<String, String> names) {
    hasExactNames = true;
    Map<String, Column> byName = new HashMap<>();
    model.columns().forEach(column -> byName.put(column.name(), column));
    names.forEach((own, here) -> like(source, Objects.requireNonNull(byName.get(own)), here));
    return this;
  }

  private void like(Database source, Column column, String columnName) {
    DataType type =
        source
            .dialect()
            .types()
            .portableType(column)
            .orElseThrow(
                () ->
                    new FaultException(
                        "Column '"
                            + column.name()
                            + "' has the unknown type "
                            + column.declaration()
                            + ".",
                        "Cast it to text or to a number, in a view."));
    column(columnName, type, column.isNullable());
    if (source.isSameMakeAs(database)) {
      models.put(columnName, column);
    }
  }

  public TableBuilder primaryKey(List<String> columnNames) {
    return primaryKey(columnNames, PropertyNames.PRIMARY_KEY);
  }

  /** The same, with the property that faults in it point at. */
  public TableBuilder primaryKey(List<String> columnNames, String property) {
    key = columnNames;
    keyProperty = property;
    return this;
  }

  public TableBuilder partitionBy(List<PartitionExpression> expressions) {
    partitioning = expressions;
    return this;
  }

  public TableBuilder sortBy(List<String> columnNames) {
    sortOrder = columnNames;
    return this;
  }

  public TableBuilder property(String property, String value) {
    properties.put(property.toLowerCase(Locale.ROOT), value);
    return this;
  }

  /** The statements that would create it, whether or not it exists. */
  public List<String> sql() {
    try {
      DdlRules rules = database.ddl();
      return rules.create(spec(rules));
    } catch (SQLException e) {
      throw describing(e);
    }
  }

  /**
   * Fails with a {@link TableExistsException} if the name is taken, by another run at the same
   * moment too.
   */
  public Table commit() {
    List<String> statements = sql();
    requireMissing();
    Optional<SQLException> failure = DdlRunner.attempt(database, statements);
    if (failure.isPresent()) {
      requireMissing();
      throw database.failure(
          "Could not create table '" + name + "'",
          failure.get(),
          "Check the names, and that the user may create tables there.",
          PropertyNames.TABLE_NAME);
    }
    return database.table(schema, name);
  }

  private void requireMissing() {
    if (database.readingOf(schema, name).isPresent()) {
      throw new TableExistsException(name);
    }
  }

  /**
   * What an existing table lacks of this one, each as a phrase. More columns and wider types are no
   * lack.
   */
  public List<String> missingFrom(Table table) {
    try {
      return TableDiff.of(database, table, spec(database.ddl()));
    } catch (SQLException e) {
      throw describing(e);
    }
  }

  private FaultException describing(SQLException cause) {
    return database.failure(
        "Could not work out table '" + name + "'",
        cause,
        "Check that the user may read the catalog.");
  }

  /** The name that it gets. */
  public TableName name() {
    List<String> parts = new ArrayList<>(database.identifiers().asCreated(name));
    if (schema != null && parts.size() == 1) {
      parts.addAll(0, database.identifiers().asCreated(schema));
    }
    return new TableName(parts);
  }

  /** The table in the database's types, under this exact name. */
  public TableSpec specAs(TableName exact) throws SQLException {
    DdlRules rules = database.ddl();
    NewNames.check(rules, name, PropertyNames.TABLE_NAME);
    return spec(rules, exact);
  }

  private TableSpec spec(DdlRules rules) throws SQLException {
    return spec(rules, name());
  }

  private TableSpec spec(DdlRules rules, TableName table) throws SQLException {
    table.parts().forEach(part -> NewNames.check(rules, part, PropertyNames.TABLE_NAME));
    List<ColumnSpec> named = namedColumns(rules);
    List<String> names = named.stream().map(ColumnSpec::name).collect(Collectors.toList());
    List<String> exactKey = exact(key, names, keyProperty);
    List<PartitionExpression> expressions = Partitioning.resolve(partitioning, named);
    for (PartitionExpression expression : expressions) {
      if (rules.partitions().isPresent()
          && !exactKey.isEmpty()
          && !exactKey.contains(expression.field())) {
        throw new FaultException(
            "The key "
                + exactKey
                + " lacks column '"
                + expression.field()
                + "', and this database keeps a key unique only within a partition.",
            "Add the column to the key, or partition by a column of the key.",
            keyProperty,
            PropertyNames.PARTITION_BY);
      }
    }
    List<String> order = exact(sortOrder, names, PropertyNames.SORT_BY);
    TableSpec wanted = new TableSpec(table, named, exactKey, expressions, order, properties);
    return new TableSpec(table, fitted(wanted, rules), exactKey, expressions, order, properties);
  }

  private List<ColumnSpec> namedColumns(DdlRules rules) throws SQLException {
    List<String> given = columns.stream().map(ColumnSpec::name).collect(Collectors.toList());
    if (given.isEmpty() || new HashSet<>(given).size() < given.size()) {
      throw new FaultException(
          "Table '" + name + "' cannot have the columns " + given + ".",
          "Give it at least one column, and each name once.",
          PropertyNames.SCHEMA);
    }
    List<ColumnSpec> named = new ArrayList<>();
    for (ColumnSpec column : columns) {
      Column model = models.get(column.name());
      String adopted = NewNames.forColumn(database, column.name(), given);
      named.add(
          column
              .named(hasExactNames ? column.name() : adopted)
              .declared(model == null ? null : rules.sameType(model).orElse(null)));
    }
    return named;
  }

  private static List<String> exact(List<String> typed, List<String> names, String property) {
    return typed.stream()
        .map(each -> NewNames.among(each, names, property))
        .distinct()
        .collect(Collectors.toList());
  }

  /** The columns in the database's types. */
  private static List<ColumnSpec> fitted(TableSpec table, DdlRules rules) throws SQLException {
    ColumnTypes types = rules.types();
    Map<String, ColumnSpec> all = new LinkedHashMap<>();
    for (ColumnSpec column : table.columns()) {
      all.put(
          column.name(),
          column
              .typed(types.nearest(column.type(), table.isIndexed(column.name())))
              .nullable(column.isNullable() && !table.key().contains(column.name())));
    }
    for (PartitionExpression expression : table.partitioning()) {
      // No range takes NULL.
      boolean isRange = expression.isPeriod() && rules.partitions().isPresent();
      all.computeIfPresent(
          expression.field(),
          (field, column) -> column.declared(null).nullable(column.isNullable() && !isRange));
    }
    List<ColumnSpec> indexed =
        all.values().stream()
            .filter(column -> table.isIndexed(column.name()))
            .collect(Collectors.toList());
    types.inOneIndex(indexed).forEach(column -> all.put(column.name(), column));
    return new ArrayList<>(all.values());
  }
}
