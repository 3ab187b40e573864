package dev.isochron.database.stage.record;

import dev.isochron.database.ddl.ColumnTypes;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.fields.SchemaTypes;
import dev.isochron.fields.TypeNames;
import dev.isochron.support.source.SourceColumn;
import dev.isochron.values.DataType;
import dev.isochron.values.Kind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Describes what a read draws on, whatever schema was saved for it. */
public final class ColumnInspector {
  private static final Logger LOG = LoggerFactory.getLogger(ColumnInspector.class);
  private static final int MILLISECONDS = 3;
  private static final int MICROSECONDS = 6;

  private final Database database;
  private final ReadSpec spec;

  /** By field type, the column types that this database has in its place. */
  private final Map<String, Set<String>> created = new LinkedHashMap<>();

  private ColumnInspector(Database database, ReadSpec spec) {
    this.database = database;
    this.spec = spec;
    try {
      ColumnTypes types = database.ddl().types();
      addCreated(types, "boolean", DataType.of(Kind.BOOLEAN));
      addCreated(types, "int", DataType.of(Kind.INTEGER, Short.SIZE));
      addCreated(types, SourceColumn.SHORT, DataType.of(Kind.INTEGER, Short.SIZE));
      addCreated(types, "int", DataType.of(Kind.INTEGER, Integer.SIZE));
      addCreated(types, "long", DataType.of(Kind.INTEGER, Long.SIZE));
      addCreated(types, "float", DataType.of(Kind.FLOAT));
      addCreated(types, "date", DataType.of(Kind.DATE));
      addCreated(types, "time", DataType.of(Kind.TIME, MICROSECONDS));
      addCreated(types, "time-millis", DataType.of(Kind.TIME, MILLISECONDS));
    } catch (SQLException | RuntimeException e) {
      // A driver that cannot list its types can still be read from.
      LOG.debug("The database's types are unknown: {}", e.getClass().getName());
    }
  }

  private void addCreated(ColumnTypes types, String fieldType, DataType wanted) {
    created
        .computeIfAbsent(fieldType, any -> new HashSet<>())
        .add(types.spell(types.nearest(wanted, false), false).toLowerCase(Locale.ROOT));
  }

  public static List<SourceColumn> of(Database database, Table table) {
    ReadSpec spec = ReadSpec.table(null, table.name().table());
    return new ColumnInspector(database, spec).describe(table.columns(), Collections.emptyList());
  }

  /** A table's columns, also those that the plan leaves out, or a query's. */
  public static List<SourceColumn> of(Database database, ReadSpec spec, ReadPlan plan) {
    return new ColumnInspector(database, spec).describe(plan.sourceColumns(), plan.resultColumns());
  }

  private List<SourceColumn> describe(List<Column> columns, List<Column> selected) {
    Map<String, Column> asSelected = new HashMap<>();
    selected.forEach(column -> asSelected.put(column.name(), column));
    List<SourceColumn> found = new ArrayList<>();
    for (Column column : columns) {
      Set<String> types = new LinkedHashSet<>();
      database
          .dialect()
          .types()
          .map(asSelected.getOrDefault(column.name(), column))
          .ifPresent(
              mapping -> types.add(TypeNames.of(SchemaTypes.infer(mapping.type(), spec.rules()))));
      Optional<DataType> holds = database.dialect().types().portableType(column);
      holds.ifPresent(type -> types.addAll(readingsOf(type)));
      String declaration =
          withSize(
              column, holds.filter(type -> type.kind().hasLength()).map(DataType::size).orElse(0));
      types.addAll(standsInFor(declaration));
      found.add(
          new SourceColumn(
              spec.fieldNaming().apply(column.name()), declaration, new ArrayList<>(types)));
    }
    return found;
  }

  /** Some catalogs give a type's size apart from its name. */
  private static String withSize(Column column, int length) {
    String declaration = column.declaration();
    if (declaration.contains("(")) {
      return declaration;
    }
    if (column.typeName().matches("number|numeric|decimal") && column.precision() > 0) {
      return declaration + "(" + column.precision() + "," + column.scale() + ")";
    }
    return length > 0 ? declaration + "(" + length + ")" : declaration;
  }

  /** The field types that a column leaves open. */
  private static List<String> readingsOf(DataType type) {
    List<String> types = new ArrayList<>();
    if (type.kind().hasDayAndTime()) {
      types.add("timestamp");
    } else if (type.kind() == Kind.TIME) {
      types.add("time");
    }
    if (!types.isEmpty() && type.size() <= MILLISECONDS) {
      types.add(types.get(0) + "-millis");
    }
    if (type.kind() == Kind.WALL_CLOCK) {
      types.add("datetime");
    }
    if (type.kind() == Kind.INTEGER && type.size() <= Short.SIZE) {
      types.add(SourceColumn.SHORT);
    }
    return types;
  }

  private List<String> standsInFor(String declaration) {
    String declared = declaration.toLowerCase(Locale.ROOT).replace(",0)", ")");
    if (declared.equals("tinyint(1)")) {
      return Arrays.asList("boolean", "int", SourceColumn.SHORT);
    }
    // Where one type serves all exact numbers, it is often declared with no size.
    if (created.getOrDefault("long", Collections.emptySet()).stream()
        .anyMatch(type -> type.startsWith(declared + "("))) {
      return Arrays.asList("int", "long", SourceColumn.SHORT, SourceColumn.ANY_DECIMAL);
    }
    return created.entrySet().stream()
        .filter(entry -> entry.getValue().contains(declared))
        .map(Map.Entry::getKey)
        .collect(Collectors.toList());
  }
}
