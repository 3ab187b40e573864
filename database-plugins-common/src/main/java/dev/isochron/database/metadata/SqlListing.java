package dev.isochron.database.metadata;

import dev.isochron.database.sql.CatalogQuery;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A {@link Listing} by queries on the catalog. */
public final class SqlListing implements Listing {
  private final String databases;
  private final String schemas;
  private final String tables;

  /** The last query takes a schema, and gives each table's name and type. */
  public SqlListing(String databases, String schemas, String tables) {
    this.databases = databases;
    this.schemas = schemas;
    this.tables = tables;
  }

  public SqlListing(String schemas, String tables) {
    this(schemas, schemas, tables);
  }

  @Override
  public List<String> databases(Connection connection) throws SQLException {
    return CatalogQuery.strings(connection, databases, Collections.emptyList());
  }

  @Override
  public List<String> schemas(Connection connection) throws SQLException {
    return CatalogQuery.strings(connection, schemas, Collections.emptyList());
  }

  @Override
  public Map<String, Entry> tables(Connection connection, String schema) throws SQLException {
    Map<String, Entry> found = new HashMap<>();
    CatalogQuery.list(
        connection,
        tables,
        Collections.singletonList(schema),
        row -> found.put(row.getString(1), Entry.ofTableType(row.getString(2))));
    return found;
  }
}
