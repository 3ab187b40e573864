package dev.isochron.database.read.query;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.table.Column;
import dev.isochron.fault.PropertyNames;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Wraps columns that the driver cannot read in the SQL that their mappings give, such as a cast to
 * text.
 */
public final class SelectExpressions {
  private SelectExpressions() {}

  /**
   * Whether the column is wrapped. The result then reports the wrapper's type, and only the plan
   * knows the column's own.
   */
  public static boolean converts(Column column, TypeTable types) {
    return of(column, "", types).isPresent();
  }

  /** The column whose type decides how this position of the result is read. */
  public static Column columnOf(
      Column planned, ResultSetMetaData result, int position, TypeTable types) throws SQLException {
    return converts(planned, types) ? planned : types.columnOf(result, position);
  }

  /** What selects a column, converted if it must be, under its own quoted name. */
  public static String named(String name, ColumnMapping<?> mapping) {
    return mapping.selection(name).map(sql -> sql + " AS " + name).orElse(name);
  }

  private static Optional<String> of(Column column, String expression, TypeTable types) {
    return types.map(column).flatMap(mapping -> mapping.selection(expression));
  }

  /** The query with the same columns, converted. */
  public static QueryTemplate around(QueryTemplate query, List<Column> columns, Database database) {
    TypeTable types = database.dialect().types();
    if (columns.stream().noneMatch(column -> converts(column, types))) {
      return query;
    }
    List<String> expressions = new ArrayList<>();
    for (Column column : columns) {
      String name = database.identifiers().quote(column.name());
      expressions.add(types.map(column).map(mapping -> named(name, mapping)).orElse(name));
    }
    QueryTemplate converted = query.selecting(String.join(", ", expressions));
    try {
      ResultColumn.describe(database, converted.whole());
    } catch (SQLException e) {
      // A driver may make up a label for an expression, which no outer query knows.
      throw database.failure(
          "The database refused the query as a subquery",
          e,
          "Give each of its columns an alias.",
          PropertyNames.IMPORT_QUERY);
    }
    return converted;
  }

  /**
   * A bounding query's two columns seldom have names. A UNION with a row of NULLs gives them some.
   */
  public static String aroundBounds(String query, Column least, Column greatest, TypeTable types) {
    if (!converts(least, types) && !converts(greatest, types)) {
      return query;
    }
    return String.format(
        "SELECT %s, %s FROM (SELECT NULL AS lo, NULL AS hi UNION ALL (%s%n)) isochron_bounds",
        of(least, "MIN(lo)", types).orElse("MIN(lo)"),
        of(greatest, "MAX(hi)", types).orElse("MAX(hi)"),
        query);
  }
}
