package dev.isochron.database.sql;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;

/**
 * SQL around a query that follows each wide row with filler rows, in proportion to its width. A
 * fetch of so many rows then holds only so many bytes, and one wide row more.
 */
public final class Padding {
  /** The last column, which is zero in the query's own rows. */
  public static final String MARKER = "isochron_filler";

  public static final long BYTES_PER_FETCH = 8 << 20;

  private final String before;
  private final String after;

  public Padding(String before, String after) {
    this.before = before;
    this.after = after;
  }

  public String before() {
    return before;
  }

  public String after() {
    return after;
  }

  public String around(String query) {
    return before + query + after;
  }

  /** How many of a result's columns are the query's own. */
  public static int columnsBeforeMarker(ResultSetMetaData result) throws SQLException {
    int count = result.getColumnCount();
    return count > 1 && MARKER.equals(result.getColumnLabel(count)) ? count - 1 : count;
  }
}
