package dev.isochron.postgresql;

import dev.isochron.database.dialect.CatalogQuery;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads tables from pg_catalog. A column of a domain counts as one of the domain's base type. */
final class PostgresTables {
  private static final String RELATION =
      "SELECT c.oid, n.nspname FROM pg_catalog.pg_class c"
          + " JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace"
          + " WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND c.relname::text = ?"
          + " AND COALESCE(n.nspname::text = ?, pg_catalog.pg_table_is_visible(c.oid))"
          + " AND COALESCE(current_database()::text = ?, true)";

  private static final String COLUMNS =
      "WITH RECURSIVE resolved AS ("
          + " SELECT attnum, attname, attnotnull, attidentity, attgenerated,"
          + " atttypid AS type, atttypmod AS modifier FROM pg_catalog.pg_attribute"
          + " WHERE attrelid = ?::oid AND attnum > 0 AND NOT attisdropped"
          + " UNION ALL"
          + " SELECT attnum, attname, attnotnull, attidentity, attgenerated, typbasetype, typtypmod"
          + " FROM resolved JOIN pg_catalog.pg_type t ON t.oid = type WHERE typtype = 'd')"
          + " SELECT attname, typname, pg_catalog.format_type(type, modifier), attnotnull,"
          + " attidentity <> '', attgenerated <> ''"
          + " FROM resolved JOIN pg_catalog.pg_type t ON t.oid = type WHERE typtype <> 'd'"
          + " ORDER BY attnum";

  private static final String KEY =
      "SELECT attname FROM pg_catalog.pg_constraint"
          + " JOIN pg_catalog.pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey)"
          + " WHERE conrelid = ?::oid AND contype = 'p' ORDER BY array_position(conkey, attnum)";

  private static final Pattern ARGUMENTS = Pattern.compile("\\((\\d{1,9})(?:,(-?\\d{1,9}))?\\)");
  private static final Pattern HAS_SECONDS = Pattern.compile("_?(time|timestamp|interval)(tz)?");
  private static final int DEFAULT_DIGITS_OF_A_SECOND = 6;

  private PostgresTables() {}

  static Optional<Table> find(Connection connection, TableName name) throws SQLException {
    List<List<String>> relations =
        CatalogQuery.list(
            connection,
            RELATION,
            Arrays.asList(name.table(), name.schema(), name.catalog()),
            row -> Arrays.asList(row.getString(1), row.getString(2)));
    if (relations.isEmpty()) {
      return Optional.empty();
    }
    List<String> oid = relations.get(0).subList(0, 1);
    return Optional.of(
        new Table(
            TableName.of(relations.get(0).get(1), name.table()),
            CatalogQuery.list(connection, COLUMNS, oid, PostgresTables::column),
            CatalogQuery.list(connection, KEY, oid, row -> row.getString(1)),
            true));
  }

  private static Column column(ResultSet row) throws SQLException {
    String type = row.getString(2);
    String declaration = row.getString(3);
    Column.Builder column =
        Column.named(row.getString(1), type).declaration(declaration).nullable(!row.getBoolean(4));
    if (row.getBoolean(5)) {
      column.generation(Column.Generation.IDENTITY);
    } else if (row.getBoolean(6)) {
      column.generation(Column.Generation.COMPUTED);
    }

    Matcher arguments = ARGUMENTS.matcher(declaration);
    boolean declared = arguments.find();
    if (HAS_SECONDS.matcher(type).matches()) {
      column.scale(declared ? Integer.parseInt(arguments.group(1)) : DEFAULT_DIGITS_OF_A_SECOND);
    } else if (declared) {
      column.length(Integer.parseInt(arguments.group(1)));
      column.scale(arguments.group(2) == null ? 0 : Integer.parseInt(arguments.group(2)));
    }
    return column.build();
  }
}
