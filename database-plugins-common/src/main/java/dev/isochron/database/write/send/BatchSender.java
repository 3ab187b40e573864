package dev.isochron.database.write.send;

import java.sql.SQLException;
import java.util.List;

/** The statements that carry out one operation for a batch of rows. */
interface BatchSender extends AutoCloseable {
  /** The most rows that it can send at once. */
  default int mostRows() {
    return Integer.MAX_VALUE;
  }

  /** Gives the number of rows that the table took or matched, as far as the driver knows. */
  int send(List<EncodedRow> rows) throws SQLException;

  /** Forgets whatever a failed batch left in its statements. */
  void reset() throws SQLException;

  @Override
  default void close() throws SQLException {
    reset();
  }
}
