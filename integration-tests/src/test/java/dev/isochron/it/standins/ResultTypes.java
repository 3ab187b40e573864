package dev.isochron.it.standins;

import java.sql.Connection;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the vendor's types of a result that a {@link ModelDatabase} gave. */
public record ResultTypes(Model model, Connection tables) {
  /** The names that the tests give their tables. */
  static final Pattern TABLE = Pattern.compile("iso_[a-z0-9]+_[0-9]+");

  private static final Pattern AGGREGATE = Pattern.compile("(?i)(?:MIN|MAX)\\(\"?(.*?)\"?\\)");

  /** A column of a table that the SQL names, and its MIN or MAX, keeps its declared type. */
  public List<ModelType> of(String sql, ResultSetMetaData result) throws SQLException {
    Map<String, ModelType> columns = columnsNamedIn(sql);
    List<ModelType> types = new ArrayList<>();
    for (int position = 1; position <= result.getColumnCount(); position++) {
      ModelType declared =
          columns.get(AGGREGATE.matcher(result.getColumnName(position)).replaceFirst("$1"));
      JDBCType actual = JDBCType.valueOf(result.getColumnType(position));
      // A function may have made text of the column, under the same name.
      boolean isExpression =
          declared == null
              || (actual == JDBCType.VARCHAR && !model.storage(declared).startsWith("VARCHAR"));
      types.add(
          isExpression
              ? ModelType.of(
                  model.typeOfExpression(
                      actual, result.getPrecision(position), result.getScale(position)))
              : declared);
    }
    return types;
  }

  private Map<String, ModelType> columnsNamedIn(String sql) throws SQLException {
    Map<String, ModelType> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    try (PreparedStatement find =
        tables.prepareStatement(
            "SELECT column_name, declaration FROM model.columns WHERE stem = ?")) {
      for (Matcher table = TABLE.matcher(sql.toLowerCase(Locale.ROOT)); table.find(); ) {
        find.setString(1, table.group());
        for (ResultSet row = find.executeQuery(); row.next(); ) {
          columns.put(row.getString(1), ModelType.of(row.getString(2)));
        }
      }
    }
    return columns;
  }
}
