package dev.isochron.database.cursor;

import dev.isochron.database.connect.Session;
import dev.isochron.database.connect.driver.SessionRules;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.mapping.RowSize;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.sql.Padding;
import dev.isochron.database.table.Column;
import dev.isochron.values.Kind;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * Chooses the fetch size. It starts small and grows, so that wide rows are noticed before many are
 * in memory.
 */
public final class FetchWindow {
  private static final long BYTES_PER_FETCH = Padding.BYTES_PER_FETCH;

  private static final int MOST_ROWS = 10_000;
  public static final int MOST_UNBOUNDED_ROWS = 1000;
  private static final int LONGEST_BOUNDED_VALUE = 8000;

  private final int mostRows;
  private int rows = 1;
  private int rowsSeen;
  private long widestRow;

  /** The position of the marker in a padded result, and otherwise zero. */
  private int marker;

  public FetchWindow(int mostRows) {
    this.mostRows = mostRows;
  }

  /** For a result whose {@link Padding} bounds each fetch, so that its size can stay as it is. */
  public static FetchWindow padded(int rows, int columns) {
    FetchWindow window = new FetchWindow(rows);
    window.rows = rows;
    window.marker = columns + 1;
    return window;
  }

  /** Asks for padding where the types do not bound a row. */
  public static Optional<Padding> paddingOf(
      Database database, String query, List<Column> columns, int rows) throws SQLException {
    return isUnbounded(columns, database.dialect().types())
        ? database.dialect().reads().padding(database, query, columns, rows)
        : Optional.empty();
  }

  /** For a user who named no size. Where the types bound a row, even the widest would fit. */
  public static int mostRowsOf(List<Column> columns, TypeTable types) {
    if (isUnbounded(columns, types)) {
      return MOST_UNBOUNDED_ROWS;
    }
    long widest =
        columns.stream()
            .mapToLong(column -> RowSize.ofValue(hasLength(column, types) ? column.length() : 0))
            .sum();
    return (int) Math.max(1, Math.min(MOST_ROWS, BYTES_PER_FETCH / widest));
  }

  /** Whether only the rows that have come can tell how wide the next may be. */
  static boolean isUnbounded(List<Column> columns, TypeTable types) {
    return columns.stream()
        .anyMatch(
            column ->
                hasLength(column, types)
                    && (column.length() == 0 || column.length() > LONGEST_BOUNDED_VALUE));
  }

  private static boolean hasLength(Column column, TypeTable types) {
    return types
        .map(column)
        .map(mapping -> mapping.kind().isTextual() || mapping.kind() == Kind.BYTES)
        .orElse(true);
  }

  int rows() {
    return rows;
  }

  /** Runs the query, with the size of its first fetch. */
  public ResultSet execute(PreparedStatement query, SessionRules session) throws SQLException {
    query.setFetchSize(session.fetchSize(rows));
    return query.executeQuery();
  }

  /** Moves to the result's next row that is no filler. */
  boolean next(Session session, ResultSet result) throws SQLException {
    while (session.next(result)) {
      if (marker == 0 || result.getLong(marker) == 0) {
        return true;
      }
    }
    return false;
  }

  /** Counts a row, and says whether the next fetch should have another size. */
  boolean resizeAfter(long rowBytes) {
    widestRow = Math.max(widestRow, rowBytes);
    if (++rowsSeen < rows) {
      return false;
    }
    int before = rows;
    rows = (int) Math.max(1, Math.min(Math.min(mostRows, 4L * rows), BYTES_PER_FETCH / widestRow));
    rowsSeen = 0;
    // Halving keeps the fetches small for a while, in case wide rows come now and then.
    widestRow /= 2;
    return rows != before;
  }

  /** Counts the result's current row, and sets the size of its next fetch. */
  void follow(ResultSet result, long rowBytes, SessionRules session) throws SQLException {
    if (marker == 0 && resizeAfter(rowBytes)) {
      int size = session.fetchSize(rows);
      // A negative size asks MySQL's driver to stream, and it takes that only on the statement.
      if (size > 0) {
        result.setFetchSize(size);
      }
    }
  }
}
