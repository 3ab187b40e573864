package dev.isochron.database.connect.login;

import java.sql.Connection;
import java.sql.SQLException;

/** The isolation levels, under their JDBC names. */
public enum Isolation {
  TRANSACTION_NONE(Connection.TRANSACTION_NONE),
  TRANSACTION_READ_UNCOMMITTED(Connection.TRANSACTION_READ_UNCOMMITTED),
  TRANSACTION_READ_COMMITTED(Connection.TRANSACTION_READ_COMMITTED),
  TRANSACTION_REPEATABLE_READ(Connection.TRANSACTION_REPEATABLE_READ),
  TRANSACTION_SERIALIZABLE(Connection.TRANSACTION_SERIALIZABLE);

  private final int level;

  Isolation(int level) {
    this.level = level;
  }

  public void applyTo(Connection connection) throws SQLException {
    // JDBC forbids setting NONE; pipelines use it for drivers that have no levels.
    if (this != TRANSACTION_NONE) {
      connection.setTransactionIsolation(level);
    }
  }
}
