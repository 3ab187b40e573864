package dev.isochron.database.standard;

import dev.isochron.database.definition.CheckConstraint;
import dev.isochron.database.definition.ColumnDetails;
import dev.isochron.database.definition.DefinitionReader;
import dev.isochron.database.definition.Identity;
import dev.isochron.database.definition.IndexDefinition;
import dev.isochron.database.definition.IndexPart;
import dev.isochron.database.definition.LeftBehind;
import dev.isochron.database.definition.TableDefinition;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.expression.SqlToken;
import dev.isochron.database.expression.TextComparison;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.MessageText;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Reads definitions from H2's INFORMATION_SCHEMA. */
final class H2DefinitionReader extends DefinitionReader {
  private static final String WHERE = " WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?";
  private static final String COLUMNS =
      "SELECT COLUMN_NAME, COLUMN_DEFAULT, GENERATION_EXPRESSION, COLUMN_ON_UPDATE, REMARKS, DATA_TYPE, IDENTITY_GENERATION,"
          + " IDENTITY_BASE, IDENTITY_INCREMENT, IDENTITY_MAXIMUM, DOMAIN_NAME FROM INFORMATION_SCHEMA.COLUMNS"
          + WHERE;

  H2DefinitionReader(Database database) {
    super(database);
  }

  @Override
  public Map<String, String> functions() {
    return Collections.singletonMap("random_uuid", "uuid");
  }

  @Override
  public TableDefinition read(Table table) throws SQLException {
    TableDefinition definition = new TableDefinition(table);
    query(definition, COLUMNS, row -> column(definition, row));
    query(
        definition,
        "SELECT REMARKS FROM INFORMATION_SCHEMA.TABLES" + WHERE,
        row -> definition.setComment(Objects.toString(row.getString(1), "")));
    for (String trigger :
        query(
            definition,
            "SELECT DISTINCT TRIGGER_NAME FROM INFORMATION_SCHEMA.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = ? AND EVENT_OBJECT_TABLE = ?",
            row -> row.getString(1))) {
      definition.leave("trigger", trigger, IS_CODE);
    }
    readIndexes(definition, readConstraints(definition));
    definition.foreignKeys().addAll(foreignKeysFrom(table.name()));
    return definition;
  }

  private static boolean column(TableDefinition definition, ResultSet row) throws SQLException {
    ColumnDetails column = definition.column(row.getString(1)).orElse(null);
    if (column == null) {
      definition.leave("column", row.getString(1), "it is invisible");
      return false;
    }
    column
        .setDefaultValue(tokens(row, 2))
        .setGeneration(tokens(row, 3))
        .setOnUpdate(tokens(row, 4))
        .setComment(Objects.toString(row.getString(5), ""));
    String type = row.getString(6);
    if (type.equals("ENUM")) {
      column.setMembers(
          SqlToken.split(column.column().declaration()).stream()
              .filter(token -> token.type() == SqlToken.Type.STRING)
              .map(SqlToken::text)
              .collect(Collectors.toList()));
    } else if (type.equals("VARCHAR_IGNORECASE")) {
      column.setComparison(new TextComparison(TextComparison.Strength.CASE, false));
    } else if (type.equals("CHARACTER")) {
      column.setPadded(true).setComparison(new TextComparison(TextComparison.Strength.EXACT, true));
    } else if (type.equals("TINYINT")) {
      definition.demand(column.name(), "%1$s BETWEEN -128 AND 127");
    }
    if (row.getString(7) != null) {
      // It has no base once it has given out its last value.
      BigInteger next = new BigInteger(Objects.toString(row.getString(8), row.getString(10)));
      column.setIdentity(
          new Identity(next)
              .setStart(next)
              .setIncrement(row.getLong(9))
              .setAlways(row.getString(7).equals("ALWAYS")));
    }
    if (row.getString(11) != null) {
      definition.leave(
          "domain",
          row.getString(11),
          "column " + MessageText.name(column.name()) + " has its base type");
    }
    return true;
  }

  private static List<SqlToken> tokens(ResultSet row, int position) throws SQLException {
    return SqlToken.split(Objects.toString(row.getString(position), ""));
  }

  /** Adds the checks, and gives the names of the unique constraints by those of their indexes. */
  private Map<String, String> readConstraints(TableDefinition definition) throws SQLException {
    Map<String, String> byIndex = new HashMap<>();
    String sql =
        "SELECT CONSTRAINT_TYPE, CONSTRAINT_SCHEMA, CONSTRAINT_NAME, INDEX_NAME FROM INFORMATION_SCHEMA.TABLE_CONSTRAINTS"
            + WHERE
            + " ORDER BY 3";
    for (List<String> found :
        query(
            definition,
            sql,
            row ->
                Arrays.asList(
                    row.getString(1), row.getString(2), row.getString(3), row.getString(4)))) {
      if (found.get(0).equals("UNIQUE")) {
        byIndex.put(found.get(3), found.get(2));
      } else if (found.get(0).equals("CHECK")) {
        definition
            .checks()
            .addAll(
                CatalogQuery.list(
                    database.connection(),
                    "SELECT CHECK_CLAUSE FROM INFORMATION_SCHEMA.CHECK_CONSTRAINTS WHERE CONSTRAINT_SCHEMA = ? AND CONSTRAINT_NAME = ?",
                    found.subList(1, 3),
                    row -> new CheckConstraint(found.get(2), tokens(row, 1), true)));
      }
    }
    return byIndex;
  }

  /** The index that H2 makes for a foreign key is left to the target. */
  private void readIndexes(TableDefinition definition, Map<String, String> constraints)
      throws SQLException {
    Map<String, IndexDefinition> indexes = new TreeMap<>();
    query(
        definition,
        "SELECT INDEX_NAME, INDEX_TYPE_NAME FROM INFORMATION_SCHEMA.INDEXES"
            + WHERE
            + " AND INDEX_TYPE_NAME <> 'PRIMARY KEY' AND (NOT IS_GENERATED OR INDEX_TYPE_NAME LIKE 'UNIQUE%')",
        row ->
            indexes
                .computeIfAbsent(
                    row.getString(1),
                    name ->
                        new IndexDefinition(constraints.getOrDefault(name, name))
                            .setConstraint(constraints.containsKey(name)))
                .setUnique(row.getString(2).startsWith("UNIQUE"))
                .setMethod(
                    row.getString(2).startsWith("SPATIAL") ? "spatial" : IndexDefinition.ORDERED));
    query(
        definition,
        "SELECT INDEX_NAME, COLUMN_NAME, ORDERING_SPECIFICATION FROM INFORMATION_SCHEMA.INDEX_COLUMNS"
            + WHERE
            + " ORDER BY ORDINAL_POSITION",
        row -> {
          IndexDefinition index = indexes.get(row.getString(1));
          return index != null
              && index
                  .parts()
                  .add(new IndexPart(row.getString(2), 0, "DESC".equals(row.getString(3))));
        });
    definition.indexes().addAll(indexes.values());
  }

  private <T> List<T> query(
      TableDefinition definition, String sql, CatalogQuery.RowMapper<T> mapper)
      throws SQLException {
    TableName name = definition.table().name();
    return CatalogQuery.list(
        database.connection(),
        sql,
        Arrays.asList(new JdbcLocation(database.connection(), name).schema, name.table()),
        mapper);
  }

  @Override
  public List<LeftBehind> unseen() {
    return Collections.emptyList();
  }

  @Override
  public List<LeftBehind> otherObjects(String schema) throws SQLException {
    return objectsOf(
        schema,
        "SELECT 'routine', ROUTINE_NAME FROM INFORMATION_SCHEMA.ROUTINES WHERE ROUTINE_SCHEMA = ?"
            + " UNION SELECT 'sequence', SEQUENCE_NAME FROM INFORMATION_SCHEMA.SEQUENCES WHERE SEQUENCE_SCHEMA = ? ORDER BY 1, 2");
  }
}
