package dev.isochron.database.sql;

import dev.isochron.database.table.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Runs a query on a database's catalog, with users' names as parameters. */
public final class CatalogQuery {
  private CatalogQuery() {}

  /** Makes one value from the current row. */
  @FunctionalInterface
  public interface RowMapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  public static <T> List<T> list(
      Connection connection, String sql, List<String> parameters, RowMapper<T> mapper)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.size(); i++) {
        statement.setString(i + 1, parameters.get(i));
      }
      try (ResultSet rows = statement.executeQuery()) {
        List<T> values = new ArrayList<>();
        while (rows.next()) {
          values.add(mapper.map(rows));
        }
        return values;
      }
    }
  }

  /** The first row of a query that has no parameters and always gives one. */
  public static <T> T first(Connection connection, String sql, RowMapper<T> mapper)
      throws SQLException {
    return list(connection, sql, Collections.emptyList(), mapper).get(0);
  }

  /** The first column of each row, as text. */
  public static List<String> strings(Connection connection, String sql, List<String> parameters)
      throws SQLException {
    return list(connection, sql, parameters, row -> row.getString(1));
  }

  /** The first row, if there is one. */
  public static <T> Optional<T> findFirst(
      Connection connection, String sql, List<String> parameters, RowMapper<T> mapper)
      throws SQLException {
    return list(connection, sql, parameters, mapper).stream().findFirst();
  }

  /** One value for each row that the mapper does not skip. */
  public static <T> List<T> listPresent(
      Connection connection, String sql, List<String> parameters, RowMapper<Optional<T>> mapper)
      throws SQLException {
    List<T> values = new ArrayList<>();
    list(connection, sql, parameters, mapper).forEach(value -> value.ifPresent(values::add));
    return values;
  }

  /** Whether the query gives a row. */
  public static boolean exists(Connection connection, String sql, List<String> parameters)
      throws SQLException {
    return !list(connection, sql, parameters, row -> true).isEmpty();
  }

  /** For a query that gives a schema and a table in each row. */
  public static List<TableName> tableNames(
      Connection connection, String sql, List<String> parameters) throws SQLException {
    return list(
        connection, sql, parameters, row -> TableName.of(row.getString(1), row.getString(2)));
  }
}
