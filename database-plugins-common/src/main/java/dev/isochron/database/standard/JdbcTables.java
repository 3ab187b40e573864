package dev.isochron.database.standard;

import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Reads tables through {@link DatabaseMetaData}. */
final class JdbcTables {
  private static final int IS_AUTOINCREMENT = 23;
  private static final int IS_GENERATEDCOLUMN = 24;

  private JdbcTables() {}

  static Optional<Table> find(Connection connection, TableName name) throws SQLException {
    DatabaseMetaData database = connection.getMetaData();
    JdbcLocation place = new JdbcLocation(connection, name);
    String catalog = place.catalog;
    String schema = place.schema;
    boolean isH2 = StandardDialect.isH2(connection);
    List<Column> columns = new ArrayList<>();
    Set<String> schemas = new HashSet<>();
    try (ResultSet row = database.getColumns(catalog, schema, name.table(), "%")) {
      while (row.next()) {
        // The names were patterns, in which _ matches any character.
        String rowSchema = row.getString("TABLE_SCHEM");
        if ((schema == null || schema.equals(rowSchema))
            && name.table().equals(row.getString("TABLE_NAME"))) {
          schemas.add(rowSchema);
          columns.add(column(row).traitIf(isH2, Column.Trait.DROPS_SIGN_OF_ZERO).build());
        }
      }
    }
    if (schemas.size() != 1) {
      return Optional.empty();
    }

    Map<Integer, String> key = new TreeMap<>();
    try (ResultSet row = database.getPrimaryKeys(catalog, schema, name.table())) {
      while (row.next()) {
        String column = row.getString("COLUMN_NAME");
        key.put(row.getInt("KEY_SEQ"), column);
      }
    }
    return Optional.of(
        new Table(name, columns, new ArrayList<>(key.values()), database.supportsTransactions()));
  }

  /** A driver that does not know the digits of a second gives 0, which errs towards an error. */
  private static Column.Builder column(ResultSet row) throws SQLException {
    String name = row.getString("COLUMN_NAME");
    int jdbcType = row.getInt("DATA_TYPE");
    return Column.named(name, row.getString("TYPE_NAME"))
        .jdbcType(jdbcType)
        .length(row.getLong("COLUMN_SIZE"))
        .scale(row.getInt("DECIMAL_DIGITS"))
        .nullable(row.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls)
        .generation(generation(row));
  }

  private static Column.Generation generation(ResultSet row) throws SQLException {
    if (says(row, IS_AUTOINCREMENT)) {
      return Column.Generation.IDENTITY;
    }
    return says(row, IS_GENERATEDCOLUMN) ? Column.Generation.COMPUTED : Column.Generation.NONE;
  }

  /** Older drivers lack the last columns. */
  private static boolean says(ResultSet row, int position) throws SQLException {
    return position <= row.getMetaData().getColumnCount() && "YES".equals(row.getString(position));
  }
}
