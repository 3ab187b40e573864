package dev.isochron.database.definition;

import dev.isochron.database.table.TableName;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.annotation.Nullable;

/** Reads foreign keys through {@link DatabaseMetaData}. */
final class JdbcForeignKeys {
  private JdbcForeignKeys() {}

  static List<ForeignKey> from(Connection connection, TableName table) throws SQLException {
    try (ResultSet rows = ask(connection, table, connection.getMetaData()::getImportedKeys)) {
      return read(rows, table);
    }
  }

  static List<ForeignKey> to(Connection connection, TableName table) throws SQLException {
    try (ResultSet rows = ask(connection, table, connection.getMetaData()::getExportedKeys)) {
      return read(rows, table);
    }
  }

  /** A method of {@link DatabaseMetaData} that describes one table. */
  interface Lookup {
    ResultSet run(@Nullable String catalog, @Nullable String schema, String table)
        throws SQLException;
  }

  static ResultSet ask(Connection connection, TableName table, Lookup lookup) throws SQLException {
    if (!connection.getMetaData().supportsSchemasInDataManipulation()) {
      return lookup.run(table.schema(), null, table.table());
    }
    return lookup.run(
        table.catalog(),
        table.schema() == null ? connection.getSchema() : table.schema(),
        table.table());
  }

  /** The rows of several keys may be mixed, but each key's come in the order of its columns. */
  private static List<ForeignKey> read(ResultSet row, TableName asked) throws SQLException {
    Map<List<Object>, ForeignKey> keys = new LinkedHashMap<>();
    while (row.next()) {
      TableName parent = nameIn(row, "PKTABLE_", asked);
      String parentColumn = row.getString("PKCOLUMN_NAME");
      TableName child = nameIn(row, "FKTABLE_", asked);
      String column = row.getString("FKCOLUMN_NAME");
      ForeignKey.Action update = action(row.getInt("UPDATE_RULE"), row.wasNull());
      ForeignKey.Action delete = action(row.getInt("DELETE_RULE"), row.wasNull());
      String name =
          Objects.toString(row.getString("FK_NAME"), child.table() + "_" + parent.table());
      int deferral = row.getInt("DEFERRABILITY");
      boolean isDeferred = deferral == DatabaseMetaData.importedKeyInitiallyDeferred;
      ForeignKey key =
          keys.computeIfAbsent(
              Arrays.asList(child, name),
              id ->
                  new ForeignKey(
                          name, child, Collections.emptyList(), parent, Collections.emptyList())
                      .withActions(delete, update)
                      .deferrable(
                          isDeferred || deferral == DatabaseMetaData.importedKeyInitiallyImmediate,
                          isDeferred));
      key.columns().add(column);
      key.referencedColumns().add(parentColumn);
    }
    return new ArrayList<>(keys.values());
  }

  /** With a catalog only if the table that was asked for has one. */
  private static TableName nameIn(ResultSet row, String prefix, TableName asked)
      throws SQLException {
    String catalog = row.getString(prefix + "CAT");
    String schema = row.getString(prefix + "SCHEM");
    List<String> parts = new ArrayList<>();
    if (catalog != null && (schema == null || asked.catalog() != null)) {
      parts.add(catalog);
    }
    if (schema != null) {
      parts.add(schema);
    }
    parts.add(row.getString(prefix + "NAME"));
    return new TableName(parts);
  }

  /** Oracle gives NULL for the rule of an update, which would read as CASCADE. */
  private static ForeignKey.Action action(int rule, boolean wasNull) {
    switch (wasNull ? DatabaseMetaData.importedKeyNoAction : rule) {
      case DatabaseMetaData.importedKeyCascade:
        return ForeignKey.Action.CASCADE;
      case DatabaseMetaData.importedKeySetNull:
        return ForeignKey.Action.SET_NULL;
      case DatabaseMetaData.importedKeySetDefault:
        return ForeignKey.Action.SET_DEFAULT;
      case DatabaseMetaData.importedKeyRestrict:
        return ForeignKey.Action.RESTRICT;
      default:
        return ForeignKey.Action.NO_ACTION;
    }
  }
}
