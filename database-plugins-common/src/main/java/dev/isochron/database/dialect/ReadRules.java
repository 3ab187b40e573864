package dev.isochron.database.dialect;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Optional;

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

  /** Empty where connections cannot share a snapshot. */
  default Optional<SnapshotRules> snapshots() {
    return Optional.empty();
  }

  /** Runs before the last query of a connection, whose many rows will be read by their mappings. */
  default void beforeStreaming(PreparedStatement query) {}

  /** Makes the connection's next query see one moment, from its first row to its last. */
  default void steady(Connection connection) throws SQLException {
    if (connection.getTransactionIsolation() == Connection.TRANSACTION_READ_UNCOMMITTED) {
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    }
  }

  /** The defaults, with this as {@link #random}. */
  static ReadRules drawingBy(String expression) {
    return new ReadRules() {
      @Override
      public Optional<String> random() {
        return Optional.of(expression);
      }
    };
  }
}
