package dev.isochron.mssql;

import dev.isochron.database.dialect.ChangeLog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.table.Table;
import dev.isochron.fault.Category;
import dev.isochron.fault.FaultException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.annotation.Nullable;

/**
 * Reads Change Tracking on one connection at snapshot isolation, which blocks no writer. The server
 * keeps nothing for a reader, so there is nothing to confirm or release.
 */
final class TrackingLog implements ChangeLog {
  /** A table was truncated or altered during the read. The next try sees that. */
  private static final int ALTERED_SINCE_SNAPSHOT = 3961;

  private final DatabasePool source;
  @Nullable private volatile Database reader;
  private volatile boolean isClosed;
  @Nullable private TrackingPosition noted;

  @FunctionalInterface
  private interface Reading<T> {
    T from(Database database) throws SQLException;
  }

  TrackingLog(DatabasePool source) {
    this.source = source;
  }

  @Override
  public String start(List<Table> tables) {
    beforeSnapshot();
    return String.valueOf(noted);
  }

  @Override
  public String versionOf(Database database, Table table) throws SQLException {
    return TrackedTable.of(database.connection(), table).definition;
  }

  @Override
  public void beforeSnapshot() {
    noted = reading(database -> TrackedDatabase.positionOf(database.connection()));
  }

  @Override
  public String read(String position, List<Table> tables, Listener listener) {
    TrackingPosition last = TrackingPosition.parse(position);
    TrackingPosition next = Objects.requireNonNull(noted);
    last.requireLeadsTo(next);
    return reading(
        database -> {
          for (Table table : tables) {
            new TrackedKeys(database, table, last.version).read(listener);
          }
          next.requireLeadsTo(TrackedDatabase.positionOf(database.connection()));
          return next.toString();
        });
  }

  /**
   * From an earlier version, a key that the snapshot has could count as inserted. If it then
   * changed its case, nothing would tell of its old spelling.
   */
  @Override
  public Optional<String> positionIn(Database snapshot) throws SQLException {
    long version =
        CatalogQuery.first(
            snapshot.connection(), TrackedDatabase.CURRENT_VERSION, row -> row.getLong(1));
    TrackingPosition earlier = Objects.requireNonNull(noted);
    TrackingPosition exact = new TrackingPosition(version, earlier.history);
    earlier.requireLeadsTo(exact);
    return Optional.of(exact.toString());
  }

  /** Ends its transaction, since an open one would hold back the clean-up of row versions. */
  private <T> T reading(Reading<T> reading) {
    Database kept = reader;
    Database database = kept == null ? source.open() : kept;
    reader = database;
    boolean isRead = false;
    try {
      if (isClosed) {
        throw new SQLException("The read was cancelled", "HY008");
      }
      if (kept == null) {
        database.session().preventReuse();
        source.dialect().reads().beginSnapshot(database.connection());
      }
      T result = reading.from(database);
      database.session().rollback();
      isRead = true;
      return result;
    } catch (SQLException e) {
      FaultException failure =
          database.failure(
              "Could not read Change Tracking",
              e,
              "Check that the tables are tracked, and that the user has VIEW CHANGE TRACKING on them.");
      throw e.getErrorCode() == ALTERED_SINCE_SNAPSHOT
          ? failure.map(fault -> fault.in(Category.NETWORK))
          : failure;
    } finally {
      if (!isRead) {
        reader = null;
        database.close();
      }
    }
  }

  /** No server of this kind holds anything, so any will do. */
  @Override
  public boolean isOwn(String position) {
    return TrackingPosition.isOne(position);
  }

  @Override
  public Optional<String> holdings() {
    return Optional.of(
        "SQL Server holds nothing for this copy, and forgets changes after the database's CHANGE_RETENTION. Read them more often than that.");
  }

  @Override
  public void close() {
    isClosed = true;
    Database database = reader;
    if (database != null) {
      database.session().abort();
      database.close();
    }
  }
}
