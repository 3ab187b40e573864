package dev.isochron.mysql;

import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.Column;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the columns of a query whose text may be lossy, without running it. */
final class ResultCharsets {
  /** Every value in these has an equal in Unicode, or arrives as bytes that are not UTF-8. */
  private static final Pattern LOSSLESS = Pattern.compile("utf.*|ucs2|latin1|binary");

  private static final Pattern TEXT = Pattern.compile(".*(char|text)|enum|set");

  private ResultCharsets() {}

  static List<Column> mark(Connection connection, String query, List<Column> columns)
      throws SQLException {
    boolean hasText =
        columns.stream().anyMatch(column -> TEXT.matcher(column.typeName()).matches());
    List<Integer> collations = hasText ? collations(connection, query) : Collections.emptyList();
    Map<Integer, String> lossy = lossyCharsets(connection, collations);
    // MariaDB's JSON is only text.
    boolean hasTypedJson = !MysqlServer.isMariadb(connection);
    List<Column> marked = new ArrayList<>(columns);
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      String charset = i < collations.size() ? lossy.getOrDefault(collations.get(i), "") : "";
      if (!charset.isEmpty() || (hasTypedJson && column.typeName().equals("json"))) {
        marked.set(
            i,
            Column.named(column.name(), column.typeName())
                .jdbcType(column.jdbcType())
                .length(column.length())
                .charset(charset)
                .traitIf(true, Column.Trait.TEXT_MAY_BE_LOSSY)
                .build());
      }
    }
    return marked;
  }

  /** The server describes columns in their own collations only while it converts no results. */
  private static List<Integer> collations(Connection connection, String query) throws SQLException {
    try (Statement session = connection.createStatement()) {
      session.execute("SET character_set_results = NULL");
      // The comment keeps it apart in a driver's cache of statements.
      try (PreparedStatement statement =
          connection.prepareStatement(query + "\n/* unconverted */")) {
        ResultSetMetaData result = statement.getMetaData();
        return result == null ? Collections.emptyList() : ResultFields.collations(result);
      } finally {
        session.execute("SET character_set_results = utf8mb4");
      }
    }
  }

  private static Map<Integer, String> lossyCharsets(Connection connection, List<Integer> collations)
      throws SQLException {
    Map<Integer, String> charsets = new HashMap<>();
    if (!collations.isEmpty()) {
      String ids =
          collations.stream().distinct().map(String::valueOf).collect(Collectors.joining(", "));
      CatalogQuery.list(
          connection,
          "SELECT id, character_set_name FROM information_schema.collations WHERE id IN ("
              + ids
              + ")",
          Collections.emptyList(),
          row -> charsets.put(row.getInt(1), row.getString(2)));
    }
    charsets.values().removeIf(name -> LOSSLESS.matcher(name).matches());
    return charsets;
  }
}
