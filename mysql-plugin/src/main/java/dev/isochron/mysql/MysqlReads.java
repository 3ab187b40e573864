package dev.isochron.mysql;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.ReadRules;
import dev.isochron.database.dialect.TextExport;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** How a read of MySQL is sampled, and how it finds rows that are yet to be committed. */
final class MysqlReads implements ReadRules {
  private static final int SECONDS_FOR_A_TABLE = 5;
  private static final int LOCK_WAIT_TIMEOUT = 1205;

  @Nullable private final TextExport textExport;

  MysqlReads(@Nullable TextExport textExport) {
    this.textExport = textExport;
  }

  @Override
  public Optional<TextExport> textExport() {
    return Optional.ofNullable(textExport);
  }

  @Override
  public Optional<String> random() {
    return Optional.of("RAND()");
  }

  /** A replica gets a transaction only after its commit. */
  @Override
  public boolean showsUncommittedRows(Connection connection) throws SQLException {
    return !CatalogQuery.first(
        connection, "SELECT @@read_only OR @@innodb_read_only", row -> row.getBoolean(1));
  }

  @Override
  public void beginSnapshot(Connection connection) throws SQLException {
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    try (Statement statement = connection.createStatement()) {
      statement.execute("START TRANSACTION WITH CONSISTENT SNAPSHOT");
    }
  }

  /** While it waits for an open transaction, other writers wait behind it, so it soon gives up. */
  @Override
  public boolean lockOutWriters(Database database, List<String> tables) throws SQLException {
    database.session().preventReuse();
    try (Statement statement = database.connection().createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute("SET SESSION lock_wait_timeout = 1, innodb_lock_wait_timeout = 1");
      statement.execute("LOCK TABLES " + String.join(" READ, ", tables) + " READ");
      return true;
    } catch (SQLException e) {
      if (database.session().isLost(e)) {
        throw e;
      }
      return false;
    }
  }

  @Override
  public void limitWaitsForTables(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET SESSION lock_wait_timeout = " + SECONDS_FOR_A_TABLE);
    }
  }

  @Override
  public boolean gaveUpWaiting(SQLException failure) {
    return failure.getErrorCode() == LOCK_WAIT_TIMEOUT;
  }

  /** The tools for changing a table online end by such a swap. */
  @Override
  public Map<TableName, String> identities(Database database, List<Table> tables)
      throws SQLException {
    Map<TableName, String> created = new HashMap<>();
    Map<String, List<String>> bySchema = new HashMap<>();
    for (Table table : tables) {
      bySchema
          .computeIfAbsent(table.name().schema(), first -> new ArrayList<>())
          .add(table.name().table());
    }
    for (Map.Entry<String, List<String>> schema : bySchema.entrySet()) {
      List<String> values = new ArrayList<>(schema.getValue());
      values.add(schema.getKey());
      CatalogQuery.list(
          database.connection(),
          "SELECT table_name, CONCAT(create_time) FROM information_schema.tables WHERE table_name IN ("
              + String.join(", ", Collections.nCopies(schema.getValue().size(), "?"))
              + ") AND table_schema = ?",
          values,
          row ->
              created.put(
                  TableName.of(schema.getKey(), row.getString(1)),
                  String.valueOf(row.getString(2))));
    }
    return created;
  }

  @Override
  public long estimateRows(Database database, Table table) throws SQLException {
    // The catalog's figure can be a day old, and the optimizer's is not.
    return database
        .list(
            "EXPLAIN FORMAT=TRADITIONAL SELECT * FROM " + database.rowsOf(table),
            row -> row.getLong("rows"))
        .stream()
        .findFirst()
        .orElse(0L);
  }

  /** Even steps between the ends of an integer primary key, which its index gives at once. */
  @Override
  public List<String> quickRanges(Database database, Table table, int parts) throws SQLException {
    if (table.key().isEmpty()
        || !table
            .column(table.key().get(0))
            .typeName()
            .matches("(medium|big)?int(eger)?( unsigned)?")) {
      return Collections.emptyList();
    }
    String key = database.identifiers().quote(table.key().get(0));
    String sql =
        String.format(
            "SELECT COALESCE(MIN(%1$s), 0), COALESCE(MAX(%1$s), 0) FROM %2$s",
            key, database.rowsOf(table));
    List<BigInteger> ends =
        database
            .list(
                sql,
                row ->
                    Arrays.asList(
                        new BigInteger(row.getString(1)), new BigInteger(row.getString(2))))
            .get(0);
    BigInteger width = ends.get(1).subtract(ends.get(0));
    return ReadRules.rangesAt(
        key,
        IntStream.range(1, parts)
            .mapToObj(
                part ->
                    ends.get(0)
                        .add(
                            width
                                .multiply(BigInteger.valueOf(part))
                                .divide(BigInteger.valueOf(parts)))
                        .toString())
            .distinct()
            .collect(Collectors.toList()));
  }

  @Override
  public boolean canLockOutWriters() {
    return true;
  }
}
