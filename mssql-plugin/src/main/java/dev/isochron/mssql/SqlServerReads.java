package dev.isochron.mssql;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DescribingRules;
import dev.isochron.database.dialect.ReadRules;
import dev.isochron.database.dialect.RowVersionRules;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Collections;
import java.util.Optional;
import javax.annotation.Nullable;

/** How a read of SQL Server is counted, sampled, and held to one moment. */
final class SqlServerReads implements ReadRules, DescribingRules, RowVersionRules {
  private static final String VERSIONING =
      "SELECT is_read_committed_snapshot_on, snapshot_isolation_state FROM sys.databases WHERE name = DB_NAME()";
  private static final String UPDATEABILITY =
      "SELECT CAST(DATABASEPROPERTYEX(DB_NAME(), 'Updateability') AS nvarchar(128))";

  /** Browse mode looks through views and synonyms, to the table that a column comes from. */
  private static final String ORIGIN = "EXEC sp_describe_first_result_set ?, NULL, 1";

  private static final int NANOS_PER_SEVENTH_DIGIT = 100;

  @Override
  public String count() {
    return "COUNT_BIG";
  }

  /** A bare RAND is drawn once for the whole query. */
  @Override
  public Optional<String> random() {
    return Optional.of("RAND(CHECKSUM(NEWID()))");
  }

  /** Without row versions, a scan sees the commits that overtake it, unless it keeps its locks. */
  @Override
  public void steady(Connection connection) throws SQLException {
    setLevel(
        connection,
        CatalogQuery.first(
            connection,
            VERSIONING,
            row -> row.getBoolean(1) ? "READ COMMITTED" : snapshotLevel(row)));
  }

  @Override
  public void beginSnapshot(Connection connection) throws SQLException {
    boolean isTracked =
        showsUncommittedRows(connection)
            && CatalogQuery.exists(
                connection,
                "SELECT TOP (1) 1 FROM sys.change_tracking_tables",
                Collections.emptyList());
    setLevel(connection, CatalogQuery.first(connection, VERSIONING, SqlServerReads::snapshotLevel));
    if (isTracked) {
      // A snapshot begins at its first read, which must come before changed keys are listed.
      // Only a SELECT that has a FROM opens the driver's implicit transaction.
      CatalogQuery.first(
          connection,
          "SELECT TOP (1) CHANGE_TRACKING_CURRENT_VERSION() FROM sys.change_tracking_tables",
          row -> row.getLong(1));
    }
  }

  private static void setLevel(Connection connection, String level) throws SQLException {
    if (!connection.getAutoCommit()) {
      connection.rollback();
    }
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET TRANSACTION ISOLATION LEVEL " + level);
    }
  }

  /** The driver reports what went wrong after a procedure's rows only when it is asked for more. */
  @Override
  public void afterLastRow(PreparedStatement query) throws SQLException {
    boolean hasOtherRows = false;
    for (boolean isResult = query.getMoreResults();
        isResult || query.getUpdateCount() != -1;
        isResult = query.getMoreResults()) {
      if (isResult) {
        try (ResultSet rows = query.getResultSet()) {
          while (rows.next()) {
            hasOtherRows = true;
          }
        }
      }
    }
    // A CATCH block often selects its error, and does not throw it.
    if (hasOtherRows) {
      throw new FaultException(
          "The query gave a second result, whose rows would be missing.",
          "Make it give one result, and throw the errors that it catches.",
          PropertyNames.IMPORT_QUERY);
    }
  }

  @Override
  public Optional<String> hiddenData(Connection connection, String query, @Nullable Table table)
      throws SQLException {
    return Babelfish.isBehind(connection)
        ? Optional.empty()
        : new SqlServerHiddenData(connection).in(query, table);
  }

  /** A readable secondary reads row versions, whatever the level. */
  @Override
  public boolean showsUncommittedRows(Connection connection) throws SQLException {
    return !Babelfish.isBehind(connection) && isWritable(connection);
  }

  static boolean isWritable(Connection connection) throws SQLException {
    return CatalogQuery.first(
        connection, UPDATEABILITY, row -> "READ_WRITE".equals(row.getString(1)));
  }

  @Override
  public <T> Optional<T> describe(Database database, String query, Reading<T> reading)
      throws SQLException {
    return new SqlServerResults(database, query).describe(reading);
  }

  /** Each database has its own counter, and a replica knows nothing of the primary's writers. */
  @Override
  public Optional<byte[]> lowestOpenVersion(Connection connection, String query)
      throws SQLException {
    if (!showsUncommittedRows(connection)) {
      return Optional.empty();
    }
    return isCountedHere(connection, query)
        ? Optional.of(
            CatalogQuery.first(
                connection, "SELECT MIN_ACTIVE_ROWVERSION()", row -> row.getBytes(1)))
        : Optional.empty();
  }

  private static boolean isCountedHere(Connection connection, String query) throws SQLException {
    String own = CatalogQuery.first(connection, "SELECT DB_NAME()", row -> row.getString(1));
    try {
      return CatalogQuery.findFirst(
              connection,
              ORIGIN,
              Collections.singletonList(query),
              row ->
                  row.getString("source_server") == null
                      && own.equals(row.getString("source_database")))
          .orElse(false);
    } catch (SQLException e) {
      if (connection.isClosed()) {
        throw e;
      }
      // Browse mode does not take every query.
      return false;
    }
  }

  /** A bound is cast to its column's type, which rounds to the nearest. */
  @Override
  public Serializable lowerBound(Column column, Serializable value) {
    switch (column.typeName()) {
      case "datetime":
        return SqlServerLimits.floorToTick((LocalDateTime) value);
      case "smalldatetime":
        return ((LocalDateTime) value).truncatedTo(ChronoUnit.MINUTES);
      case "datetime2":
      case "datetimeoffset":
        Temporal time = (Temporal) value;
        return (Serializable)
            time.minus(
                time.get(ChronoField.NANO_OF_SECOND) % NANOS_PER_SEVENTH_DIGIT, ChronoUnit.NANOS);
      default:
        return value;
    }
  }

  private static String snapshotLevel(ResultSet database) throws SQLException {
    return database.getInt(2) == 1 ? "SNAPSHOT" : "SERIALIZABLE";
  }
}
