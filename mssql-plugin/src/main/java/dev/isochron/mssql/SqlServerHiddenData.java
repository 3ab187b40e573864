package dev.isochron.mssql;

import dev.isochron.database.metadata.AccessPolicy;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.sql.SqlNames;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.annotation.Nullable;

/**
 * Finds the masks and security policies that a query may meet, through the views, functions,
 * procedures and synonyms that it names. The server applies both without a sign.
 */
final class SqlServerHiddenData {
  private static final String WITH_SCHEMA = " JOIN @sys.schemas s ON s.schema_id = o.schema_id";

  /**
   * What is computed from a masked column is masked too. Before SQL Server 2022, UNMASK is only for
   * a whole database, and asking about a column gives NULL.
   */
  private static final String MASKS =
      "SELECT s.name, o.name, c.name, m.name FROM @sys.masked_columns m"
          + " JOIN @sys.objects o ON o.object_id = m.object_id"
          + WITH_SCHEMA
          + " JOIN @sys.columns c ON c.object_id = m.object_id AND (c.column_id = m.column_id OR c.is_computed = 1)"
          + " WHERE m.is_masked = 1 AND COALESCE(HAS_PERMS_BY_NAME("
          + "CONCAT(QUOTENAME(?), '.', QUOTENAME(s.name), '.', QUOTENAME(o.name)), 'OBJECT', 'UNMASK', QUOTENAME(m.name), 'COLUMN'),"
          + " HAS_PERMS_BY_NAME(QUOTENAME(?), 'DATABASE', 'UNMASK'), 0) = 0";

  /** A filter applies to every account, even the owner's. */
  private static final String FILTERS =
      "SELECT s.name, o.name, p.name FROM @sys.security_predicates f"
          + " JOIN @sys.security_policies p ON p.object_id = f.object_id"
          + " JOIN @sys.objects o ON o.object_id = f.target_object_id"
          + WITH_SCHEMA
          + " WHERE p.is_enabled = 1 AND f.predicate_type = 0";

  private static final String MODULES =
      "SELECT s.name, o.name, m.definition, y.base_object_name FROM @sys.objects o"
          + WITH_SCHEMA
          + " LEFT JOIN @sys.sql_modules m ON m.object_id = o.object_id"
          + " LEFT JOIN @sys.synonyms y ON y.object_id = o.object_id"
          + " WHERE o.type IN ('V', 'P', 'IF', 'TF', 'FN', 'SN') AND o.name";

  /** A columnstore's count includes deleted rows. */
  private static final String STORED_ROWS =
      "SELECT SUM([rows]) FROM @sys.partitions WHERE object_id = OBJECT_ID(?) AND index_id < 2 AND data_compression < 3"
          + " AND HAS_PERMS_BY_NAME(QUOTENAME(?), 'DATABASE', 'VIEW DEFINITION') = 0";

  /** This runs at validation, which has 30 seconds. */
  private static final long MOST_ROWS_COUNTED = 100_000;

  private final Connection connection;
  private final String ownDatabase;
  private final Map<String, List<AccessPolicy>> restrictions = new HashMap<>();
  private final Set<TableName> followed = new HashSet<>();

  SqlServerHiddenData(Connection connection) throws SQLException {
    this.connection = connection;
    this.ownDatabase = CatalogQuery.first(connection, "SELECT DB_NAME()", row -> row.getString(1));
  }

  Optional<String> in(String query, @Nullable Table table) throws SQLException {
    if (table == null) {
      return in(ownDatabase, query);
    }
    Optional<String> listed =
        in(ownDatabase, "SELECT * FROM " + SqlServerDialect.IDENTIFIERS.quote(table.name()));
    return listed.isPresent() ? listed : unlistedFilter(table.name());
  }

  /**
   * Policies are listed only to an account with VIEW DEFINITION. Any other can still tell that it
   * sees fewer rows than are stored. Both counts include uncommitted rows, and the stored one must
   * hold still.
   */
  private Optional<String> unlistedFilter(TableName table) throws SQLException {
    long stored = storedRows(table);
    if (stored == 0) {
      return Optional.empty();
    }
    long expected = Math.min(stored, MOST_ROWS_COUNTED);
    long seen =
        CatalogQuery.first(
            connection,
            "SELECT COUNT_BIG(*) FROM (SELECT TOP ("
                + expected
                + ") 1 AS isochron_one FROM "
                + SqlServerDialect.IDENTIFIERS.quote(table)
                + " WITH (NOLOCK)) isochron_rows",
            row -> row.getLong(1));
    return seen < expected && storedRows(table) == stored
        ? Optional.of(
            "what seems a security policy: the user sees "
                + seen
                + " of its "
                + stored
                + " rows, and lacks VIEW DEFINITION on the database to tell why")
        : Optional.empty();
  }

  /** Zero for a view, and for an account that sees the policies themselves. */
  private long storedRows(TableName table) throws SQLException {
    String database = Objects.toString(table.catalog(), ownDatabase);
    return CatalogQuery.list(
            connection,
            about(database, STORED_ROWS),
            Arrays.asList(SqlServerDialect.IDENTIFIERS.quote(table), database),
            row -> row.getLong(1))
        .get(0);
  }

  private Optional<String> in(String home, String sql) throws SQLException {
    SqlNames names = new SqlNames(sql, UnaryOperator.identity());
    for (String database : databasesOf(home, names)) {
      for (AccessPolicy restriction : restrictionsIn(database)) {
        if (restriction.appliesTo(names, schema -> true)) {
          return Optional.of(restriction.cause());
        }
      }
      for (SqlModule module : names.lookUp(connection, about(database, MODULES), SqlModule::new)) {
        if (names.mentions(module.schema, module.name, true)
            && followed.add(TableName.of(database, module.schema, module.name))) {
          Optional<String> cause = behind(database, module);
          if (cause.isPresent()) {
            return cause;
          }
        }
      }
    }
    return Optional.empty();
  }

  private Optional<String> behind(String database, SqlModule module) throws SQLException {
    if (module.definition != null) {
      return in(database, module.definition);
    }
    return restrictionsIn(database).stream()
        .findFirst()
        .map(
            any ->
                any.cause()
                    + ", unless '"
                    + module.name
                    + "' leaves that out, which only VIEW DEFINITION on it would show");
  }

  private Set<String> databasesOf(String home, SqlNames names) throws SQLException {
    Set<String> databases = new LinkedHashSet<>(Collections.singleton(home));
    for (List<String> parts : names.all()) {
      if (parts.size() > 2
          && !databases.contains(parts.get(0))
          && CatalogQuery.list(
                  connection, "SELECT HAS_DBACCESS(?)", parts.subList(0, 1), row -> row.getInt(1))
              .contains(1)) {
        databases.add(parts.get(0));
      }
    }
    return databases;
  }

  private List<AccessPolicy> restrictionsIn(String database) throws SQLException {
    List<AccessPolicy> found = restrictions.get(database);
    if (found == null) {
      found =
          new ArrayList<>(
              CatalogQuery.list(
                  connection,
                  about(database, MASKS),
                  Collections.nCopies(2, database),
                  row ->
                      AccessPolicy.onColumn(
                          row, "the masking of column '" + row.getString(4) + "'")));
      found.addAll(
          CatalogQuery.list(
              connection,
              about(database, FILTERS),
              Collections.emptyList(),
              row -> AccessPolicy.onRows(row, "the security policy '" + row.getString(3) + "'")));
      restrictions.put(database, found);
    }
    return found;
  }

  private String about(String database, String sql) {
    return sql.replace(
        "@", SqlServerTables.prefixOf(database.equals(ownDatabase) ? null : database));
  }

  private static final class SqlModule {
    final String schema;
    final String name;

    /** Null if the account may not see it. */
    @Nullable final String definition;

    SqlModule(ResultSet row) throws SQLException {
      schema = row.getString(1);
      name = row.getString(2);
      String text = row.getString(3);
      String synonymFor = row.getString(4);
      definition = synonymFor == null ? text : "SELECT * FROM " + synonymFor;
    }
  }
}
