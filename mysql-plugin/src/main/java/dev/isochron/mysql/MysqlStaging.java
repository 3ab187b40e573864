package dev.isochron.mysql;

import dev.isochron.database.dialect.StagingRules;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.sql.KeyJoin;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.Collectors;

/** How MySQL stages a load, and publishes it. */
final class MysqlStaging implements StagingRules {
  /** Longer ones are staged out of line, since the target may be close to a row's 65,535 bytes. */
  private static final int LONGEST_IN_LINE = 1000;

  private static final int ACCESS_DENIED = 1142;
  private static final int NO_SUCH_TABLE = 1146;
  private static final int A_YEAR_IN_SECONDS = 31_536_000;

  /**
   * Spelled out: CREATE ... SELECT copies defaults that the session may refuse, and a server with
   * sql_require_primary_key wants a key on every table.
   */
  @Override
  public String createCopy(
      Identifiers names, TableName copy, TableName model, List<Column> columns) {
    return String.format(
        "CREATE TABLE %1$s (%2$s BIGINT NOT NULL, %3$s BIGINT NOT NULL, %4$s, PRIMARY KEY (%2$s, %3$s)) ENGINE = InnoDB",
        names.quote(copy),
        PART,
        ROW,
        columns.stream()
            .map(
                column ->
                    names.quote(column.name())
                        + " "
                        + typeOf(column)
                        + (column.collation().isEmpty()
                            ? ""
                            : " COLLATE " + names.quote(column.collation()))
                        + " NULL")
            .collect(Collectors.joining(", ")));
  }

  /** The catalog garbles some members of an ENUM or a SET. */
  private static String typeOf(Column column) {
    switch (column.typeName()) {
      case "enum":
      case "set":
        return "MEDIUMTEXT";
      case "varchar":
        return column.length() > LONGEST_IN_LINE ? "TEXT" : column.declaration();
      case "varbinary":
        return column.length() > LONGEST_IN_LINE ? "BLOB" : column.declaration();
      default:
        return column.declaration();
    }
  }

  @Override
  public Optional<String> dropCheck(String quotedTable) {
    return Optional.of("DROP TABLE IF EXISTS " + quotedTable);
  }

  @Override
  public Optional<String> tryLock(String name) {
    return Optional.of("SELECT GET_LOCK('" + name + "', 0)");
  }

  @Override
  public List<String> cascadesFrom(Connection connection, TableName table) throws SQLException {
    requireWholeSchemaVisible(connection, table);
    return CatalogQuery.strings(
        connection,
        "SELECT table_name FROM information_schema.referential_constraints"
            + " WHERE unique_constraint_schema = ? AND referenced_table_name = ?"
            + " AND delete_rule NOT IN ('RESTRICT', 'NO ACTION')"
            + " AND NOT (constraint_schema = unique_constraint_schema AND table_name = referenced_table_name)",
        table.parts());
  }

  /**
   * The catalog lists only the keys of tables that the user has some privilege on. Only a user who
   * has one on the whole schema is told that a table is missing.
   */
  private static void requireWholeSchemaVisible(Connection connection, TableName table)
      throws SQLException {
    try {
      String missing = MysqlDialect.IDENTIFIERS.quote(table.sibling("isochron_no_such_table"));
      CatalogQuery.first(connection, "SELECT COUNT(*) FROM " + missing, row -> 1);
    } catch (SQLException e) {
      if (e.getErrorCode() == ACCESS_DENIED) {
        throw new FaultException(
            "Replacing the rows of table '"
                + table
                + "' could delete rows of tables that this user cannot see, by their foreign keys.",
            "Grant it SELECT on the whole database, or use {operationName=upsert} with {writeMode=append}.",
            PropertyNames.WRITE_MODE);
      }
      if (e.getErrorCode() != NO_SUCH_TABLE) {
        throw e;
      }
    }
  }

  @Override
  public List<String> triggers(Connection connection, TableName table, TriggerEvent event)
      throws SQLException {
    return CatalogQuery.strings(
        connection,
        "SELECT trigger_name FROM information_schema.triggers WHERE event_object_schema = ? AND event_object_table = ? AND event_manipulation = '"
            + event
            + "'",
        table.parts());
  }

  /** The catalog lists triggers only to a user who may create them. */
  @Override
  public OptionalLong changingStatements(Connection connection) throws SQLException {
    String counters =
        "SHOW SESSION STATUS WHERE variable_name REGEXP '^Com_(delete|update|insert|replace)(_multi|_select)?$'";
    List<Long> counts =
        CatalogQuery.list(connection, counters, Collections.emptyList(), row -> row.getLong(2));
    return OptionalLong.of(counts.stream().mapToLong(Long::longValue).sum());
  }

  /**
   * The query locks no row. It keeps another run from rebuilding the table, which this
   * transaction's snapshot could then not read. The named lock ends with the connection.
   */
  @Override
  public Optional<String> lock(String quotedTable, boolean exclusive) {
    String turn =
        "GET_LOCK('isochron_"
            + UUID.nameUUIDFromBytes(quotedTable.getBytes(StandardCharsets.UTF_8))
            + "', "
            + A_YEAR_IN_SECONDS
            + ")";
    return Optional.of(
        "DO "
            + (exclusive ? turn + ", " : "")
            + "(SELECT 1 FROM "
            + quotedTable
            + " WHERE FALSE FOR UPDATE)");
  }

  /**
   * GROUP BY fills a temporary table on disk. DISTINCT may tell 0.0 from -0.0, which a join does
   * not.
   */
  @Override
  public Optional<String> countOfKeys(Identifiers names, List<Column> key) {
    return key.stream().anyMatch(column -> column.typeName().matches("(float|double).*"))
        ? Optional.empty()
        : Optional.of("COUNT(DISTINCT " + names.list("", Column.namesOf(key)) + ")");
  }

  @Override
  public String update(KeyJoin join) {
    return join.updateJoined();
  }

  @Override
  public String delete(KeyJoin join) {
    return join.deleteJoined();
  }

  @Override
  public List<String> dropAll(List<String> quotedTables) {
    return Collections.singletonList(drop(String.join(", ", quotedTables)));
  }

  /** One statement renames all of them or none. */
  @Override
  public List<String> rename(Identifiers names, Map<TableName, TableName> newNames) {
    return Collections.singletonList(
        newNames.entrySet().stream()
            .map(each -> names.quote(each.getKey()) + " TO " + names.quote(each.getValue()))
            .collect(Collectors.joining(", ", "RENAME TABLE ", "")));
  }

  @Override
  public Optional<String> foreignKeyChecks(boolean on) {
    return Optional.of("SET foreign_key_checks = " + (on ? 1 : 0));
  }

  @Override
  public String lockingRead() {
    return " LOCK IN SHARE MODE";
  }
}
