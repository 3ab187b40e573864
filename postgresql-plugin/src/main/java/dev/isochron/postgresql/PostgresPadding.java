package dev.isochron.postgresql;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.sql.Padding;
import dev.isochron.database.table.Column;
import dev.isochron.values.Kind;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** pgJDBC holds a whole fetch, and the server ends one only by its count of rows. */
final class PostgresPadding {
  /** Small, though the driver reports no length for them. */
  private static final Pattern SMALL = Pattern.compile("uuid|inet|cidr|macaddr8?|money|name|char");

  /**
   * Other types than text tell only their stored size, which may be compressed. Even at the best
   * compression, a fetch then stays near 128 MB.
   */
  private static final int ASSUMED_COMPRESSION = 16;

  private PostgresPadding() {}

  /** Empty if the types or the tables bound a row, or if the query cannot stand inside another. */
  static Optional<Padding> of(
      Database database, String query, List<Column> columns, int rowsPerFetch) throws SQLException {
    StringJoiner selected = new StringJoiner(", ");
    StringJoiner width = new StringJoiner(" + ");
    for (Column column : columns) {
      String name = database.identifiers().quote(column.name());
      Optional<String> size = sizeOf(column, name);
      size.ifPresent(sql -> width.add("COALESCE(" + sql + ", 0)"));
      selected.add(
          size.isPresent()
              ? "CASE WHEN " + Padding.MARKER + " = 0 THEN " + name + " END AS " + name
              : name);
    }
    if (width.length() == 0
        || database.connection().getAutoCommit()
        || readsOnlyNarrowTables(database, query, columns)) {
      return Optional.empty();
    }
    String fillers =
        "LEAST(("
            + width
            + ") / "
            + Padding.BYTES_PER_FETCH / rowsPerFetch
            + ", "
            + rowsPerFetch
            + ")";
    // Without the OFFSET, an expression would be computed once for its size and once for its value.
    Padding padding =
        new Padding(
            "SELECT "
                + selected
                + ", "
                + Padding.MARKER
                + " FROM (SELECT *, pg_catalog.generate_series(0, "
                + fillers
                + ") AS "
                + Padding.MARKER
                + " FROM (SELECT * FROM (",
            "\n) isochron_rows OFFSET 0) isochron_rows) isochron_rows");
    return isValid(database.connection(), padding.around(query))
        ? Optional.of(padding)
        : Optional.empty();
  }

  /** Neither function reads a value that is stored out of line. */
  private static Optional<String> sizeOf(Column column, String name) {
    Kind<?> kind = PostgresTypes.map(column).kind();
    if (SMALL.matcher(column.typeName()).matches()) {
      return Optional.empty();
    }
    if (kind.equals(Kind.TEXT) || kind.equals(Kind.BYTES)) {
      return Optional.of("pg_catalog.octet_length(" + name + ")::int8");
    }
    return kind.isTextual() && kind != Kind.TEXT
        ? Optional.of("pg_catalog.pg_column_size(" + name + ")::int8 * " + ASSUMED_COMPRESSION)
        : Optional.empty();
  }

  /**
   * Padding slows a read of narrow rows. A table that has stored no value out of line has only rows
   * that fit a page.
   */
  private static boolean readsOnlyNarrowTables(
      Database database, String query, List<Column> columns) throws SQLException {
    String loss = "reads of narrow tables are slower";
    Set<Long> tables = new TreeSet<>();
    try (PreparedStatement statement = database.connection().prepareStatement(query)) {
      Object[] fields =
          PostgresSession.DRIVER
              .read(statement.getMetaData(), "fields", Object[].class, loss)
              .orElse(new Object[0]);
      if (fields.length != columns.size()) {
        return false;
      }
      for (int i = 0; i < fields.length; i++) {
        if (sizeOf(columns.get(i), "").isPresent()) {
          // Zero for an expression.
          int table =
              PostgresSession.DRIVER
                  .read(fields[i], "getTableOid()", Integer.class, loss)
                  .orElse(0);
          tables.add(Integer.toUnsignedLong(table));
        }
      }
    }
    String ids = tables.stream().map(String::valueOf).collect(Collectors.joining(", "));
    return database.count(
            "pg_catalog.pg_class WHERE oid IN ("
                + ids
                + ") AND relkind IN ('r', 'm') AND NOT relhassubclass"
                + " AND COALESCE(pg_catalog.pg_relation_size(reltoastrelid), 0) = 0")
        == tables.size();
  }

  private static boolean isValid(Connection connection, String query) throws SQLException {
    Savepoint before = connection.setSavepoint();
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      statement.getMetaData();
    } catch (SQLException e) {
      connection.rollback(before);
      return false;
    }
    connection.releaseSavepoint(before);
    return true;
  }
}
