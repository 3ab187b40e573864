package dev.isochron.redshift;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.SequenceRules;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Redshift's identities, which take given values and cannot be moved past them. */
final class RedshiftIdentities implements SequenceRules {
  private static final String DEFAULTS =
      "SELECT a.attname, pg_catalog.pg_get_expr(d.adbin, d.adrelid) FROM pg_catalog.pg_attrdef d"
          + " JOIN pg_catalog.pg_attribute a ON a.attrelid = d.adrelid AND a.attnum = d.adnum"
          + " JOIN pg_catalog.pg_class c ON c.oid = d.adrelid JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace"
          + " WHERE n.nspname = ? AND c.relname = ?";

  @Override
  public List<Column> numbered(Database database, Table table, List<Column> columns)
      throws SQLException {
    List<String> identities =
        CatalogQuery.list(
            database.connection(),
            DEFAULTS,
            Arrays.asList(table.name().schema(), table.name().table()),
            row ->
                String.valueOf(row.getString(2)).startsWith("default_identity(")
                    ? row.getString(1)
                    : "");
    return columns.stream()
        .filter(column -> identities.contains(column.name()))
        .collect(Collectors.toList());
  }

  @Override
  public Optional<String> obstacle(Database database, Table table, List<Column> columns) {
    return Optional.of("Redshift cannot move identity column '" + columns.get(0).name() + "'");
  }

  @Override
  public void advance(Database database, Table table, List<Column> columns) throws SQLException {
    throw new SQLFeatureNotSupportedException("Redshift cannot move an identity");
  }
}
