package dev.isochron.database.definition;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DdlRules;
import dev.isochron.database.expression.SqlToken;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Reads definitions from one open database. This class has what JDBC's metadata tells. */
public class DefinitionReader {
  /** Why a copy has no triggers, views or routines. */
  protected static final String IS_CODE = "code is not copied";

  protected final Database database;

  public DefinitionReader(Database database) {
    this.database = database;
  }

  static DefinitionReader of(Database database) throws SQLException {
    DdlRules rules = database.ddl();
    return rules instanceof DefinitionSupport
        ? ((DefinitionSupport) rules).definitionReader()
        : new DefinitionReader(database);
  }

  /** Standard SQL's names for the database's own functions, in lower case. */
  public Map<String, String> functions() {
    return Collections.emptyMap();
  }

  /** Equal for two servers that take each other's expressions as they are. */
  public String product() throws SQLException {
    return database.connection().getMetaData().getDatabaseProductName();
  }

  /** Only what the columns and the primary key need. */
  public TableDefinition readColumns(Table table) throws SQLException {
    return new TableDefinition(table);
  }

  public TableDefinition read(Table table) throws SQLException {
    TableDefinition definition = new TableDefinition(table);
    for (Column column : table.columns()) {
      if (column.generation() != Column.Generation.NONE) {
        definition.leave(
            column.generation() == Column.Generation.IDENTITY ? "identity" : "generation",
            column.name(),
            "Isochron cannot read it on this database, so the column is a plain one");
      }
    }
    try {
      readDefaults(definition);
      readIndexes(definition);
      definition.foreignKeys().addAll(foreignKeysFrom(table.name()));
    } catch (SQLException e) {
      if (database.session().isLost(e)) {
        throw e;
      }
      // On Redshift, a failure ends the transaction.
      if (!database.connection().getAutoCommit()) {
        database.connection().rollback();
      }
      definition.leave(
          "definition",
          table.name().table(),
          "the driver could not give its defaults, indexes or foreign keys");
    }
    return definition;
  }

  private void readDefaults(TableDefinition definition) throws SQLException {
    TableName name = definition.table().name();
    DatabaseMetaData metadata = database.connection().getMetaData();
    try (ResultSet row =
        JdbcForeignKeys.ask(
            database.connection(),
            name,
            (catalog, schema, table) -> metadata.getColumns(catalog, schema, table, "%"))) {
      while (row.next()) {
        // The names were patterns. Oracle's default is a stream, so the order matters.
        String schema = row.getString("TABLE_SCHEM");
        boolean isOwn =
            row.getString("TABLE_NAME").equals(name.table())
                && (schema == null || name.schema() == null || schema.equals(name.schema()));
        Optional<ColumnDetails> column = definition.column(row.getString("COLUMN_NAME"));
        String comment = Objects.toString(row.getString("REMARKS"), "");
        String value = Objects.toString(row.getString("COLUMN_DEF"), "").trim();
        if (isOwn && column.isPresent()) {
          column.get().setComment(comment);
          if (column.get().column().generation() == Column.Generation.NONE
              && !value.equalsIgnoreCase("NULL")) {
            column.get().setDefaultValue(SqlToken.split(value));
          }
        }
      }
    }
  }

  private void readIndexes(TableDefinition definition) throws SQLException {
    DatabaseMetaData metadata = database.connection().getMetaData();
    Map<String, IndexDefinition> indexes = new LinkedHashMap<>();
    // Oracle would analyze the table for an answer that is not approximate.
    try (ResultSet row =
        JdbcForeignKeys.ask(
            database.connection(),
            definition.table().name(),
            (catalog, schema, table) ->
                metadata.getIndexInfo(catalog, schema, table, false, true))) {
      while (row.next()) {
        boolean isUnique = !row.getBoolean("NON_UNIQUE");
        String name = row.getString("INDEX_NAME");
        String column = row.getString("COLUMN_NAME");
        boolean isDescending = "D".equals(row.getString("ASC_OR_DESC"));
        boolean isPartial = row.getString("FILTER_CONDITION") != null;
        if (name != null) {
          IndexDefinition index =
              indexes.computeIfAbsent(name, IndexDefinition::new).setUnique(isUnique);
          if (isPartial || column == null || !definition.column(column).isPresent()) {
            index.setMethod("partial or expression");
          } else {
            index.parts().add(new IndexPart(column, 0, isDescending));
          }
        }
      }
    }
    indexes
        .values()
        .removeIf(
            index ->
                index.isUnique()
                    && index.isPlain()
                    && index.columns().equals(definition.table().key()));
    definition.indexes().addAll(indexes.values());
  }

  public List<ForeignKey> foreignKeysFrom(TableName table) throws SQLException {
    return JdbcForeignKeys.from(database.connection(), table);
  }

  public List<ForeignKey> foreignKeysTo(Collection<TableName> tables) throws SQLException {
    List<ForeignKey> keys = new ArrayList<>();
    for (TableName table : tables) {
      keys.addAll(JdbcForeignKeys.to(database.connection(), table));
    }
    return keys;
  }

  /** What this reader cannot see at all, and so cannot list by name. */
  public List<LeftBehind> unseen() {
    return Collections.singletonList(
        new LeftBehind(
            "any",
            "checks, collations, triggers and routines",
            null,
            "Isochron cannot read them on this database"));
  }

  /** The routines and the like of a schema, but not its views. */
  public List<LeftBehind> otherObjects(String schema) throws SQLException {
    return Collections.emptyList();
  }

  /** For a query that takes a schema, and gives the kind and the name of each object. */
  protected final List<LeftBehind> objectsOf(String schema, String sql) throws SQLException {
    return CatalogQuery.list(
        database.connection(),
        sql,
        Collections.nCopies(sql.length() - sql.replace("?", "").length(), schema),
        row -> {
          String kind = row.getString(1).toLowerCase(Locale.ROOT);
          return new LeftBehind(
              kind,
              schema + "." + row.getString(2),
              null,
              kind.equals("sequence") ? "it numbers no copied column as its own" : IS_CODE);
        });
  }
}
