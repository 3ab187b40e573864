package dev.isochron.database.write;

import java.sql.SQLException;

/**
 * Sends rows to one table, inside its connection's transaction. Rows arrive as checked column
 * values, so a loader decides only how they travel: it never converts, judges or commits.
 */
public interface Loader extends AutoCloseable {
  /** Takes the row, and may send it later. */
  void add(Object[] row) throws SQLException, RefusedRowException;

  /** Sends every row that is still waiting. */
  void flush() throws SQLException, RefusedRowException;

  /** Frees statements and buffers without sending anything. */
  @Override
  void close() throws SQLException;
}
