package dev.isochron.database.write.send;

import java.sql.SQLException;

/**
 * Sends rows to one table, inside its connection's transaction. Rows arrive as checked column
 * values, so a loader decides only how they travel: it never converts, judges or commits.
 */
public interface Loader extends AutoCloseable {
  /** Takes the row, and may send it later. */
  void add(EncodedRow row) throws SQLException;

  /** Sends every row that is still waiting. */
  void flush() throws SQLException;

  /** The rows that were sent, and that the table neither took nor matched. */
  long withoutEffect();

  /** Frees statements and buffers without sending anything. */
  @Override
  void close() throws SQLException;

  /** Hears of each row that the database refuses. It throws, unless the load can go on. */
  @FunctionalInterface
  interface Refusals {
    void refused(EncodedRow row, SQLException refusal) throws SQLException;
  }
}
