package dev.isochron.database.dialect;

import dev.isochron.database.sql.Padding;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/** What a database offers for dividing a read, and for seeing one moment. */
public interface ReadRules {
  /** The aggregate that counts rows in 64 bits. */
  default String count() {
    return "COUNT";
  }

  /** An expression that is drawn anew for each row, from 0 up to 1. */
  default Optional<String> random() {
    return Optional.empty();
  }

  /**
   * Where there is no {@link #random}: a query of about this fraction of the rows that the given
   * one has, in the one column that it has.
   */
  default Optional<String> sample(String query, String column, double fraction) {
    return Optional.empty();
  }

  /** Empty where connections cannot share a snapshot. */
  default Optional<SnapshotRules> snapshots() {
    return Optional.empty();
  }

  /** For pgJDBC, which holds a whole fetch, however wide its rows. Empty if it needs none. */
  default Optional<Padding> padding(
      Database database, String query, List<Column> columns, int rowsPerFetch) throws SQLException {
    return Optional.empty();
  }

  /** The query with a limit of its own, where the server would ignore the driver's. */
  default String limited(String query, int rows) {
    return query;
  }

  /** Runs before a query whose many rows will be read by their mappings. */
  default void beforeStreaming(PreparedStatement query) {}

  /** Makes the connection's next query see one moment, from its first row to its last. */
  default void steady(Connection connection) throws SQLException {
    if (connection.getTransactionIsolation() == Connection.TRANSACTION_READ_UNCOMMITTED) {
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    }
  }

  /**
   * Starts a transaction in which every query sees the same moment. The connection has none open.
   */
  default void beginSnapshot(Connection connection) throws SQLException {
    connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
  }

  default boolean canLockOutWriters() {
    return false;
  }

  /**
   * Keeps writers out of these tables until the connection closes, if that can be had in a moment.
   * Each is given as it follows FROM. False where the account or the server cannot.
   */
  default boolean lockOutWriters(Database database, List<String> tables) throws SQLException {
    return false;
  }

  /**
   * For each of several connections that keep their tables until all have finished. If one queued
   * behind an ALTER that waits for another, the three and every writer would wait for ever.
   */
  default void limitWaitsForTables(Connection connection) throws SQLException {}

  /** Whether that limit has ended the query. */
  default boolean gaveUpWaiting(SQLException failure) {
    return false;
  }

  /**
   * Where a snapshot does not keep another table from taking a table's name: text for each that
   * then differs. The snapshot would show the other as it once was, which may be empty.
   */
  default Map<TableName, String> identities(Database database, List<Table> tables)
      throws SQLException {
    return Collections.emptyMap();
  }

  /** A quick guess from the catalog. Zero if it has none. */
  default long estimateRows(Database database, Table table) throws SQLException {
    return 0;
  }

  /**
   * Conditions, with no parameters, of which every row meets exactly one within a snapshot. They
   * are found without reading all of the table, so they may be uneven. Empty if that cannot be done
   * for this table.
   */
  default List<String> quickRanges(Database database, Table table, int parts) throws SQLException {
    return Collections.emptyList();
  }

  /** Whether a source takes {@link #quickRanges} for this table, which has no key. */
  default boolean splitsWithoutKey(Database database, Table table) throws SQLException {
    return false;
  }

  /** The way out of a failure that only a read can meet, where the server's message names none. */
  default Optional<String> remedy(SQLException failure) {
    return Optional.empty();
  }

  /** Empty where rows cannot pass to another server of this kind without being decoded. */
  default Optional<PassThrough> passThrough() {
    return Optional.empty();
  }

  /** Empty where the driver cannot hand over the server's own text of a row. */
  default Optional<TextExport> textExport() {
    return Optional.empty();
  }

  /** The defaults, with this as {@link #random}. */
  static ReadRules withRandom(String expression) {
    return new ReadRules() {
      @Override
      public Optional<String> random() {
        return Optional.of(expression);
      }
    };
  }

  /** Runs after a query's last row, where a failure of the query may only show then. */
  default void afterLastRow(PreparedStatement query) throws SQLException {}

  /**
   * What hides rows or values of the query from this account, as a phrase such as "the masking of
   * column 'card'". The table is given if the query only selects its columns. This must not run the
   * query.
   */
  default Optional<String> hiddenData(Connection connection, String query, @Nullable Table table)
      throws SQLException {
    return Optional.empty();
  }

  /** Makes the transaction's queries fail rather than leave out rows, where the server can. */
  default void forbidHiddenData(Connection connection) throws SQLException {}

  /** Whether READ UNCOMMITTED shows the rows of every transaction that is writing this database. */
  default boolean showsUncommittedRows(Connection connection) throws SQLException {
    return false;
  }

  /**
   * The other transactions that may yet commit rows here: for each, an id that no later one gets,
   * and a description. Empty where the server cannot list them.
   */
  default Optional<Map<String, String>> openTransactions(Connection connection)
      throws SQLException {
    return Optional.empty();
  }

  /**
   * A value at or below this one, which the server will not round up when it compares it with the
   * column.
   */
  default Serializable lowerBound(Column column, Serializable value) {
    return value;
  }

  /** The conditions that divide an expression at these rising SQL literals, with open ends. */
  static List<String> rangesAt(String expression, List<String> points) {
    List<String> ranges = new ArrayList<>();
    String lower = "1 = 1";
    for (String point : points) {
      ranges.add(lower + " AND " + expression + " < " + point);
      lower = expression + " >= " + point;
    }
    ranges.add(lower);
    return ranges;
  }

  /** The most values for an IN list. Oracle takes no more than this default. */
  default int mostListedValues() {
    return 1000;
  }
}
