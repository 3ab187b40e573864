package dev.isochron.database.standard;

import dev.isochron.database.dialect.StagingRules;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.table.TableName;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Staging in standard SQL, with the catalog read through {@link DatabaseMetaData}. */
final class StandardStaging implements StagingRules {
  @Override
  public List<String> tablesLike(Connection connection, TableName pattern) throws SQLException {
    JdbcLocation place = new JdbcLocation(connection, pattern);
    List<String> names = new ArrayList<>();
    try (ResultSet row =
        connection
            .getMetaData()
            .getTables(
                place.catalog,
                place.schema,
                pattern.table(),
                new String[] {"TABLE", "BASE TABLE"})) {
      while (row.next()) {
        if (place.schema == null || place.schema.equals(row.getString("TABLE_SCHEM"))) {
          names.add(row.getString("TABLE_NAME"));
        }
      }
    }
    return names;
  }

  @Override
  public List<String> cascadesFrom(Connection connection, TableName table) throws SQLException {
    JdbcLocation place = new JdbcLocation(connection, table);
    List<String> names = new ArrayList<>();
    try (ResultSet row =
        connection.getMetaData().getExportedKeys(place.catalog, place.schema, table.table())) {
      while (row.next()) {
        String schema = row.getString("FKTABLE_SCHEM");
        String name = row.getString("FKTABLE_NAME");
        int rule = row.getInt("DELETE_RULE");
        boolean isItself = name.equals(table.table()) && Objects.equals(schema, place.schema);
        if (!isItself
            && rule != DatabaseMetaData.importedKeyRestrict
            && rule != DatabaseMetaData.importedKeyNoAction) {
          names.add(name);
        }
      }
    }
    return names;
  }

  /** Only H2 is known to have the standard's view. */
  @Override
  public List<String> triggers(Connection connection, TableName table, TriggerEvent event)
      throws SQLException {
    if (!StandardDialect.isH2(connection)) {
      return Collections.emptyList();
    }
    return CatalogQuery.strings(
        connection,
        "SELECT TRIGGER_NAME FROM INFORMATION_SCHEMA.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = ? AND EVENT_OBJECT_TABLE = ? AND EVENT_MANIPULATION = '"
            + event
            + "'",
        Arrays.asList(new JdbcLocation(connection, table).schema, table.table()));
  }

  /** The standard has no such statement. */
  @Override
  public boolean canRename(Connection connection) throws SQLException {
    return StandardDialect.isH2(connection);
  }

  @Override
  public List<String> dropAll(List<String> quotedTables) {
    return quotedTables.stream()
        .map(table -> drop(table + " CASCADE"))
        .collect(Collectors.toList());
  }

  @Override
  public Optional<String> index(Identifiers names, TableName staged, List<String> key) {
    return Optional.of(
        String.format(
            "CREATE INDEX %s ON %s (%s)",
            names.quote(staged.table() + "i"), names.quote(staged), names.list("", key)));
  }
}
