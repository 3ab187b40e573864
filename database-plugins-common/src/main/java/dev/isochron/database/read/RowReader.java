package dev.isochron.database.read;

import dev.isochron.database.cursor.FetchWindow;
import dev.isochron.database.cursor.RowCursor;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.read.incremental.OverlapDigests;
import dev.isochron.database.read.incremental.OverlapFilter;
import dev.isochron.database.read.incremental.RowHistory;
import dev.isochron.database.sql.Padding;
import dev.isochron.database.table.Column;
import dev.isochron.fault.Category;
import dev.isochron.fault.FaultException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** Streams the rows of one split. The database stays the caller's to close. */
public final class RowReader implements AutoCloseable {
  private final Database database;
  private final ReadPlan plan;
  private final RowCursor cursor;
  private final ResultHeader header;
  @Nullable private final OverlapFilter filter;
  private final boolean isPinned;
  private boolean finished;

  private RowReader(Database database, ReadPlan plan, Split split, int maxRows)
      throws SQLException {
    this.database = database;
    this.plan = plan;
    isPinned = split.isPinned;
    TypeTable types = database.dialect().types();
    List<Column> columns = plan.layout.columns;
    int mostRows = plan.fetchSize != null ? plan.fetchSize : FetchWindow.mostRowsOf(columns, types);
    int paddedRows = Math.min(mostRows, FetchWindow.MOST_UNBOUNDED_ROWS);
    // A limit would count the filler rows.
    Optional<Padding> padding =
        maxRows > 0
            ? Optional.empty()
            : FetchWindow.paddingOf(database, plan.query.whole(), columns, paddedRows);
    FetchWindow window =
        padding.isPresent()
            ? FetchWindow.padded(paddedRows, columns.size())
            // Some drivers refuse a fetch that is larger than the statement's limit.
            : new FetchWindow(maxRows > 0 ? Math.min(mostRows, maxRows) : mostRows);
    PreparedStatement statement =
        padding
            .map(plan.query::padded)
            .orElse(plan.query)
            .prepare(database, split.range, split.window, maxRows);
    database.dialect().reads().beforeStreaming(statement);
    ResultSet rows = window.execute(statement, database.dialect().session());
    header =
        new ResultHeader(
            plan.layout,
            split.overlap == null ? Collections.emptyList() : split.overlap.columns(),
            rows.getMetaData(),
            types);
    cursor = new RowCursor(database, statement, rows, window, header.mappings);
    filter =
        split.overlap == null
            ? null
            : new OverlapFilter(split.overlap, Column.namesOf(columns), header.mappings);
  }

  /** Runs the query. */
  public static RowReader open(Database database, ReadPlan plan, Split split) {
    return open(database, plan, split, 0);
  }

  /** The same, for no more than this many rows. Zero is no limit. */
  public static RowReader open(Database database, ReadPlan plan, Split split, int maxRows) {
    RowReader reader = null;
    try {
      begin(database, plan, split);
      reader = new RowReader(database, plan, split, maxRows);
      return reader;
    } catch (SQLException e) {
      throw failure(database, plan, e);
    } finally {
      if (reader == null) {
        database.session().abort();
      }
    }
  }

  private static void begin(Database database, ReadPlan plan, Split split) throws SQLException {
    if (!split.isPinned) {
      database.beginReading();
    }
    if (split.snapshot != null) {
      Snapshot.join(database, plan, split.snapshot);
    } else if (plan.consistency == ReadSpec.Consistency.ALWAYS && !split.isPinned) {
      database.dialect().reads().steady(database.connection());
    }
    if (!plan.allowsHiddenData) {
      database.dialect().reads().forbidHiddenData(database.connection());
    }
  }

  /**
   * Whether {@link #beginUndecoded} can serve: the split has no parameters, and needs no look at
   * its rows.
   */
  public static boolean canReadUndecoded(ReadPlan plan, Split split) {
    return split.overlap == null && !split.range.hasParameters() && !plan.query.hasQuestionMark();
  }

  /**
   * Puts the connection in the split's snapshot, and gives the query of these expressions for the
   * caller to run.
   */
  public static String beginUndecoded(
      Database database, ReadPlan plan, Split split, List<String> selected) throws SQLException {
    begin(database, plan, split);

    return plan.query.selecting(String.join(", ", selected)).with(split.range.sql());
  }

  public ResultHeader header() {
    return header;
  }

  /** Null after the last row. It skips the rows that an earlier incremental run has read. */
  @Nullable
  public ResultRow next() {
    try {
      while (!finished) {
        Object[] values = cursor.next();
        if (values == null) {
          finished = true;
          if (!isPinned) {
            // A query may call functions that write.
            database.session().commit();
          }
        } else {
          RowHistory history = filter == null ? RowHistory.NEW : filter.historyOf(values);
          if (history != null) {
            return new ResultRow(header, values, history);
          }
        }
      }
      return null;
    } catch (SQLException e) {
      throw failure(database, plan, e);
    }
  }

  /** The {@link RowSize} of the last row. */
  public long rowBytes() {
    return cursor.rowBytes();
  }

  /** After the last row of an incremental read: those that the next run will meet again. */
  public OverlapDigests overlap() {
    return filter == null ? OverlapDigests.UNKNOWN : filter.remembered();
  }

  public static FaultException failure(Database database, ReadPlan plan, SQLException cause) {
    if (plan.table != null && database.dialect().reads().gaveUpWaiting(cause)) {
      return database
          .failure(
              "Gave way to a statement that alters or locks table '" + plan.table + "'",
              cause,
              "Run it again once that has ended.")
          .map(fault -> fault.in(Category.NETWORK));
    }
    if (plan.table != null) {
      return database.failure(
          "Could not read table '" + plan.table + "'",
          cause,
          "Check that the user may read it, and the server's log.");
    }
    return database.failure(
        "Reading from the database failed", cause, "Check the query and the server's log.");
  }

  /** If rows are left, this cuts the connection: closing it politely would first fetch them. */
  @Override
  public void close() {
    if (!finished) {
      database.session().abort();
    }
  }
}
