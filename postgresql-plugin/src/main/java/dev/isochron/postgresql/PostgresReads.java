package dev.isochron.postgresql;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.PassThrough;
import dev.isochron.database.dialect.ReadRules;
import dev.isochron.database.dialect.SnapshotRules;
import dev.isochron.database.dialect.TextExport;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.sql.Padding;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.fault.MessageText;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** How PostgreSQL streams a result, and how its connections share a snapshot. */
final class PostgresReads implements ReadRules, SnapshotRules {

  /** Leaves out the server's own workers, and our readers, which hold snapshots for whole runs. */
  private static final String OPEN_TRANSACTIONS =
      "SELECT l.virtualtransaction, COALESCE('the prepared transaction ' || p.gid, 'the transaction of process ' || a.pid || ' (user ' || a.usename || ')')"
          + " FROM pg_catalog.pg_locks l LEFT JOIN pg_catalog.pg_stat_activity a ON a.pid = l.pid"
          + " LEFT JOIN pg_catalog.pg_prepared_xacts p ON p.transaction = l.transactionid"
          + " WHERE l.locktype IN ('virtualxid', 'transactionid') AND l.mode = 'ExclusiveLock' AND l.granted"
          + " AND (p.database = current_database() OR (a.datname = current_database() AND a.usename IS NOT NULL"
          + " AND a.pid <> pg_catalog.pg_backend_pid() AND (a.application_name <> 'Isochron' OR a.backend_xid IS NOT NULL)))";

  /** For a missing privilege, and for a policy that may not apply. */
  private static final String DENIED = "42501";

  private static final String LOCK_NOT_AVAILABLE = "55P03";

  /**
   * One that has written nothing counts too: its now() is already fixed. A standby sees none of the
   * primary's.
   */
  @Override
  public Optional<Map<String, String>> openTransactions(Connection connection) throws SQLException {
    if (CatalogQuery.first(
        connection, "SELECT pg_catalog.pg_is_in_recovery()", row -> row.getBoolean(1))) {
      return Optional.empty();
    }
    Map<String, String> open = new HashMap<>();
    CatalogQuery.list(
        connection,
        OPEN_TRANSACTIONS,
        Collections.emptyList(),
        row -> open.put(row.getString(1), row.getString(2)));
    return Optional.of(open);
  }

  /** With row security off, the server refuses to plan a query that a policy would filter. */
  @Override
  public Optional<String> hiddenData(Connection connection, String query, @Nullable Table table)
      throws SQLException {
    boolean commitsItself = connection.getAutoCommit();
    connection.setAutoCommit(false);
    try {
      Optional<String> refusal = refusal(connection, query, true);
      return refusal.isPresent() && !refusal(connection, query, false).isPresent()
          ? Optional.of("row security (" + refusal.get() + ")")
          : Optional.empty();
    } finally {
      connection.setAutoCommit(commitsItself);
    }
  }

  @Override
  public void forbidHiddenData(Connection connection) throws SQLException {
    first(connection, "SELECT pg_catalog.set_config('row_security', 'off', true)");
  }

  @Override
  public Optional<String> random() {
    return Optional.of("random()");
  }

  @Override
  public Optional<Padding> padding(
      Database database, String query, List<Column> columns, int rowsPerFetch) throws SQLException {
    return PostgresPadding.of(database, query, columns, rowsPerFetch);
  }

  @Override
  public void beforeStreaming(PreparedStatement query) {
    BinaryResults.request(query);
  }

  /** A table that was never analyzed has only its size to go by. */
  @Override
  public long estimateRows(Database database, Table table) throws SQLException {
    return ofRelation(
        database,
        table,
        "CASE WHEN reltuples > 0 THEN reltuples::int8 ELSE pg_catalog.pg_relation_size(oid) / 100 END");
  }

  /**
   * By the rows' places in the table's file, which needs no key. Before version 14, each range
   * would scan all of it.
   */
  @Override
  public List<String> quickRanges(Database database, Table table, int parts) throws SQLException {
    long pages =
        ofRelation(
            database,
            table,
            "CASE WHEN relkind IN ('r', 'm') AND pg_catalog.has_table_privilege(oid, 'SELECT')"
                + " AND pg_catalog.current_setting('server_version_num')::int >= 140000"
                + " THEN pg_catalog.pg_relation_size(oid) / pg_catalog.current_setting('block_size')::int ELSE 0 END");
    if (pages < parts || !(table.descendants().isEmpty() || table.isOnly())) {
      return Collections.emptyList();
    }
    return ReadRules.rangesAt(
        "ctid",
        IntStream.range(1, parts)
            .mapToObj(part -> "'(" + pages * part / parts + ",0)'::tid")
            .collect(Collectors.toList()));
  }

  private static long ofRelation(Database database, Table table, String expression)
      throws SQLException {
    return CatalogQuery.list(
            database.connection(),
            "SELECT "
                + expression
                + " FROM pg_catalog.pg_class WHERE oid = CAST(CAST(? AS text) AS regclass)",
            Collections.singletonList(database.identifiers().quote(table.name())),
            row -> row.getLong(1))
        .get(0);
  }

  @Override
  public Optional<PassThrough> passThrough() {
    return Optional.of(new PostgresPassThrough());
  }

  @Override
  public Optional<TextExport> textExport() {
    return Optional.of(new PostgresTextExport());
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
  public String export(Connection connection, List<String> queries) throws SQLException {
    lockAllOrNone(queries, connection);
    first(
        connection,
        "SELECT pg_catalog.set_config('idle_in_transaction_session_timeout', '0', true)");
    return first(
        connection,
        "SELECT pg_catalog.pg_export_snapshot() || ' ' || virtualxid FROM pg_catalog.pg_locks"
            + " WHERE locktype = 'virtualxid' AND mode = 'ExclusiveLock' AND pid = pg_catalog.pg_backend_pid()");
  }

  /**
   * To wait for one table while holding another could deadlock with a migration, which the server
   * might then end. It looks for that after a second, so each wait is shorter, and frees the locks.
   */
  private static void lockAllOrNone(List<String> queries, Connection connection)
      throws SQLException {
    int first = 0;
    int locked = 0;
    while (locked < queries.size()) {
      int next = (first + locked) % queries.size();
      try {
        lockTablesOf(queries.get(next), connection);
        if (++locked == 1 && queries.size() > 1) {
          first(connection, "SELECT pg_catalog.set_config('lock_timeout', '200ms', true)");
        }
      } catch (SQLException e) {
        if (locked == 0 || !LOCK_NOT_AVAILABLE.equals(e.getSQLState())) {
          throw e;
        }
        // The table in the way comes first now, and is waited for with nothing held.
        connection.rollback();
        first = next;
        locked = 0;
      }
    }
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
    if (!CatalogQuery.exists(connection, lives, Collections.singletonList(nameAndExporter[1]))) {
      throw new SQLException("it ended while this split was waiting for its tables", "55000");
    }
  }

  /**
   * The first line of the server's message, if it denies the query. Any other failure is the run's
   * to report.
   */
  private Optional<String> refusal(Connection connection, String query, boolean forbidsPolicies)
      throws SQLException {
    Savepoint before = connection.setSavepoint();
    try {
      if (forbidsPolicies) {
        forbidHiddenData(connection);
      }
      lockTablesOf(query, connection);
      return Optional.empty();
    } catch (SQLException e) {
      return Optional.of(e)
          .filter(failure -> DENIED.equals(failure.getSQLState()))
          .map(
              failure ->
                  MessageText.line(
                      String.valueOf(failure.getMessage())
                          .replaceFirst("(?s)\n.*", "")
                          .replaceFirst("^ERROR: ", "")));
    } finally {
      connection.rollback(before);
      connection.releaseSavepoint(before);
    }
  }

  /** Planning takes every lock that running would, those of views and partitions too. */
  private static void lockTablesOf(String query, Connection connection) throws SQLException {
    first(connection, "EXPLAIN " + query);
  }

  private static String first(Connection connection, String sql) throws SQLException {
    return CatalogQuery.first(connection, sql, row -> row.getString(1));
  }

  /** Each query first joins the snapshot, which takes several round trips. */
  @Override
  public int mostListedValues() {
    return 10_000;
  }

  /**
   * The server takes its snapshot only at the first query, which might follow a read of the log.
   */
  @Override
  public void beginSnapshot(Connection connection) throws SQLException {
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    first(connection, "SELECT 1");
  }
}
