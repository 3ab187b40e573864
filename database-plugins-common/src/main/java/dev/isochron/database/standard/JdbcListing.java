package dev.isochron.database.standard;

import dev.isochron.database.metadata.Listing;
import dev.isochron.database.table.TableName;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Lists through {@link DatabaseMetaData}. Where there are no schemas, catalogs stand for them. */
public final class JdbcListing implements Listing {
  @Override
  public List<String> schemas(Connection connection) throws SQLException {
    DatabaseMetaData database = connection.getMetaData();
    Set<String> names = new LinkedHashSet<>();
    try (ResultSet row =
        database.supportsSchemasInDataManipulation()
            ? database.getSchemas()
            : database.getCatalogs()) {
      while (row.next()) {
        names.add(Objects.toString(row.getString(1), ""));
      }
    }
    names.removeIf("information_schema"::equalsIgnoreCase);
    return names.isEmpty() ? Collections.singletonList("") : new ArrayList<>(names);
  }

  @Override
  public Map<String, Entry> tables(Connection connection, String schema) throws SQLException {
    JdbcLocation place =
        new JdbcLocation(
            connection, schema.isEmpty() ? TableName.of("%") : TableName.of(schema, "%"));
    Map<String, Entry> tables = new HashMap<>();
    try (ResultSet row =
        connection.getMetaData().getTables(place.catalog, place.schema, "%", null)) {
      while (row.next()) {
        // The schema's name was a pattern, in which _ matches any character.
        boolean isInSchema =
            place.schema == null || place.schema.equals(row.getString("TABLE_SCHEM"));
        String name = row.getString("TABLE_NAME");
        String type = String.valueOf(row.getString("TABLE_TYPE"));
        if (isInSchema && type.matches("(?!SYSTEM).*(TABLE|VIEW)")) {
          tables.put(name, Entry.ofTableType(type));
        }
      }
    }
    return tables;
  }
}
