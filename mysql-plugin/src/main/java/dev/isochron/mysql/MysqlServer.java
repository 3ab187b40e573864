package dev.isochron.mysql;

import dev.isochron.database.sql.CatalogQuery;
import java.sql.Connection;
import java.sql.SQLException;

/** What differs between servers and sessions. Either driver can reach either server. */
final class MysqlServer {
  private MysqlServer() {}

  static boolean isMariadb(Connection connection) throws SQLException {
    return connection.getMetaData().getDatabaseProductVersion().contains("MariaDB");
  }

  /**
   * Tells apart any two strings, those that differ in case or in trailing spaces too, as far as the
   * server can.
   */
  static String exactCollation(Connection connection) throws SQLException {
    if (isMariadb(connection)) {
      return "utf8mb4_nopad_bin";
    }
    return connection.getMetaData().getDatabaseMajorVersion() < 8
        ? "utf8mb4_bin"
        : "utf8mb4_0900_bin";
  }

  static boolean readsEscapes(Connection connection) throws SQLException {
    return !CatalogQuery.first(connection, "SELECT @@SESSION.sql_mode", row -> row.getString(1))
        .contains("NO_BACKSLASH_ESCAPES");
  }

  /** For DDL, which takes no parameters. */
  static String literal(Connection connection, String text) throws SQLException {
    return "'"
        + (readsEscapes(connection) ? text.replace("\\", "\\\\") : text).replace("'", "''")
        + "'";
  }
}
