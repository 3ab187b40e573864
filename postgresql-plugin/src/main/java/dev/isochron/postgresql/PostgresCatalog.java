package dev.isochron.postgresql;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.expression.SqlToken;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Queries whose SQL texts name every object outside pg_catalog with its schema. */
final class PostgresCatalog {
  /** Reads through the connection. */
  interface Reading<T> {
    T run() throws SQLException;
  }

  private PostgresCatalog() {}

  /** The settings end with the reading, whether or not a transaction is open. */
  static <T> T qualified(Database database, Reading<T> reading) throws SQLException {
    Connection connection = database.connection();
    boolean commitsItself = connection.getAutoCommit();
    connection.setAutoCommit(false);
    Savepoint before = connection.setSavepoint();
    try {
      database.execute("SET LOCAL search_path = pg_catalog");
      database.execute("SET LOCAL standard_conforming_strings = on");
      database.execute("SET LOCAL bytea_output = hex");
      return reading.run();
    } finally {
      connection.rollback(before);
      connection.releaseSavepoint(before);
      connection.setAutoCommit(commitsItself);
    }
  }

  /** For a query in which each parameter is the table's quoted name. */
  static <T> List<T> about(
      Database database, TableName table, String sql, CatalogQuery.RowMapper<T> mapper)
      throws SQLException {
    int parameters = sql.length() - sql.replace("?", "").length();
    return CatalogQuery.list(
        database.connection(),
        sql,
        Collections.nCopies(parameters, database.identifiers().quote(table)),
        mapper);
  }

  static List<String> strings(ResultSet row, String column) throws SQLException {
    return Arrays.asList((String[]) row.getArray(column).getArray());
  }

  static List<SqlToken> tokens(ResultSet row, String column) throws SQLException {
    return SqlToken.split(Objects.toString(row.getString(column), ""));
  }
}
