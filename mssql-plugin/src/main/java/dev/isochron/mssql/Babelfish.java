package dev.isochron.mssql;

import dev.isochron.database.sql.CatalogQuery;
import java.sql.Connection;
import java.sql.SQLException;

/** A PostgreSQL that speaks SQL Server's protocol, and lacks some of what lies behind it. */
final class Babelfish {
  private Babelfish() {}

  static boolean isBehind(Connection connection) throws SQLException {
    return CatalogQuery.first(
        connection, "SELECT CAST(SERVERPROPERTY('Babelfish') AS int)", row -> row.getInt(1) == 1);
  }
}
