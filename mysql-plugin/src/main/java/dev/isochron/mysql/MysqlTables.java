package dev.isochron.mysql;

import dev.isochron.database.metadata.Listing;
import dev.isochron.database.metadata.SqlListing;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** Reads tables from information_schema. */
final class MysqlTables {
  static final Listing LISTING =
      new SqlListing(
          "SELECT schema_name FROM information_schema.schemata WHERE schema_name NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys')",
          "SELECT table_name, table_type FROM information_schema.tables WHERE table_schema = ? AND table_type <> 'SEQUENCE'");

  private static final String WHERE = " WHERE table_schema = ? AND table_name = ?";

  /** A view has no engine. The server stores its definition with every name in full. */
  private static final String BEHIND_A_VIEW =
      "SELECT t.table_schema, t.table_name FROM information_schema.views v, information_schema.tables t"
          + " WHERE v.table_schema = ? AND v.table_name = ?"
          + " AND INSTR(CAST(v.view_definition AS BINARY), CAST(CONCAT('`', t.table_schema, '`.`', t.table_name, '`') AS BINARY)) > 0";

  private MysqlTables() {}

  static Optional<Table> find(Connection connection, TableName name) throws SQLException {
    String schema = name.schema() == null ? connection.getCatalog() : name.schema();
    if (schema == null || name.catalog() != null) {
      return Optional.empty();
    }
    List<String> parameters = Arrays.asList(schema, name.table());
    boolean isMariadb = MysqlServer.isMariadb(connection);
    List<Column> columns =
        CatalogQuery.list(
            connection,
            "SELECT column_name, data_type, column_type, character_set_name, is_nullable, extra,"
                + " COALESCE(character_maximum_length, numeric_precision),"
                + " COALESCE(numeric_scale, datetime_precision), collation_name"
                + " FROM information_schema.columns"
                + WHERE
                + " ORDER BY ordinal_position",
            parameters,
            row -> column(row).traitIf(isMariadb, Column.Trait.DROPS_SIGN_OF_ZERO).build());
    if (columns.isEmpty()) {
      return Optional.empty();
    }
    List<String> key =
        CatalogQuery.strings(
            connection,
            "SELECT column_name FROM information_schema.statistics"
                + WHERE
                + " AND index_name = 'PRIMARY' ORDER BY seq_in_index",
            parameters);
    TableName exact = TableName.of(schema, name.table());
    return Optional.of(new Table(exact, columns, key, canRollBack(connection, exact)));
  }

  /** A view can if every table behind it can, in any database and through any other view. */
  private static boolean canRollBack(Connection connection, TableName table) throws SQLException {
    List<String> transactions =
        CatalogQuery.strings(
            connection,
            "SELECT transactions FROM information_schema.tables JOIN information_schema.engines USING (engine)"
                + WHERE,
            table.parts());
    if (!transactions.isEmpty()) {
      return !transactions.contains("NO");
    }
    for (TableName behind : CatalogQuery.tableNames(connection, BEHIND_A_VIEW, table.parts())) {
      // A definition can hold its own view's name as text.
      if (!behind.equals(table) && !canRollBack(connection, behind)) {
        return false;
      }
    }
    return true;
  }

  /** A column of information_schema.tables, for a table's exact name. */
  static String option(Connection connection, TableName table, String name) throws SQLException {
    return String.join(
        "",
        CatalogQuery.list(
            connection,
            "SELECT " + name + " FROM information_schema.tables" + WHERE,
            table.parts(),
            row -> Objects.toString(row.getString(1), "")));
  }

  private static Column.Builder column(ResultSet row) throws SQLException {
    String type = row.getString(2);
    String declaration = row.getString(3);
    String charset = row.getString(4);
    // The same names as the driver gives the columns of a result.
    boolean unsigned = charset == null && declaration.contains(" unsigned");
    return Column.named(row.getString(1), unsigned ? type + " unsigned" : type)
        .declaration(declaration)
        .charset(Objects.toString(charset, ""))
        .collation(Objects.toString(row.getString(9), ""))
        .nullable(row.getString(5).equals("YES"))
        .generation(generation(row.getString(6).toLowerCase(Locale.ROOT)))
        .length(row.getLong(7))
        .scale(row.getInt(8));
  }

  private static Column.Generation generation(String extra) {
    if (extra.contains("virtual generated") || extra.contains("stored generated")) {
      return Column.Generation.COMPUTED;
    }
    return extra.contains("auto_increment") ? Column.Generation.IDENTITY : Column.Generation.NONE;
  }
}
