package dev.isochron.postgresql;

import dev.isochron.database.dialect.CatalogQuery;
import dev.isochron.database.dialect.ReadRules;
import dev.isochron.database.dialect.SnapshotRules;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Optional;

/** How PostgreSQL streams a result, and how its connections share a snapshot. */
final class PostgresReads implements ReadRules, SnapshotRules {

  @Override
  public Optional<String> random() {
    return Optional.of("random()");
  }

  @Override
  public void beforeStreaming(PreparedStatement query) {
    BinaryResults.request(query);
  }

  @Override
  public Optional<SnapshotRules> snapshots() {
    return Optional.of(this);
  }

  /**
   * TRUNCATE hides rows from older snapshots too, so the locks come first. The level is left alone:
   * READ COMMITTED exports a snapshot taken after them, and SERIALIZABLE readers need their like.
   */
  @Override
  public String export(Connection connection, String query) throws SQLException {
    lockTablesOf(query, connection);
    first(
        connection,
        "SELECT pg_catalog.set_config('idle_in_transaction_session_timeout', '0', true)");
    return first(
        connection,
        "SELECT pg_catalog.pg_export_snapshot() || ' ' || virtualxid FROM pg_catalog.pg_locks"
            + " WHERE locktype = 'virtualxid' AND mode = 'ExclusiveLock' AND pid = pg_catalog.pg_backend_pid()");
  }

  @Override
  public boolean isInTheWay(Connection exporter) throws SQLException {
    String waiting =
        "SELECT count(*) FROM pg_catalog.pg_locks WHERE NOT granted AND locktype = 'relation' AND pg_catalog.pg_backend_pid() = ANY (pg_catalog.pg_blocking_pids(pid))";
    return !first(exporter, waiting).equals("0");
  }

  @Override
  public void join(Connection connection, String snapshot, String query) throws SQLException {
    String[] nameAndExporter = snapshot.split(" ", 2);
    if (connection.getTransactionIsolation() < Connection.TRANSACTION_REPEATABLE_READ) {
      connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    }
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET TRANSACTION SNAPSHOT '" + nameAndExporter[0].replace("'", "''") + "'");
    }
    lockTablesOf(query, connection);
    String lives =
        "SELECT 1 FROM pg_catalog.pg_locks WHERE locktype = 'virtualxid' AND mode = 'ExclusiveLock' AND virtualxid = ?";
    if (CatalogQuery.list(
            connection, lives, Collections.singletonList(nameAndExporter[1]), row -> 1)
        .isEmpty()) {
      throw new SQLException("it ended while this split was waiting for its tables");
    }
  }

  /** Planning takes every lock that running would, those of views and partitions too. */
  private static void lockTablesOf(String query, Connection connection) throws SQLException {
    first(connection, "EXPLAIN " + query);
  }

  private static String first(Connection connection, String sql) throws SQLException {
    return CatalogQuery.first(connection, sql, row -> row.getString(1));
  }
}
