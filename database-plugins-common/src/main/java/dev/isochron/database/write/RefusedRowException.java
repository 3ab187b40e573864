package dev.isochron.database.write;

import java.sql.SQLException;
import java.util.OptionalInt;

/** The database refused one row, and the loader knows which. */
public final class RefusedRowException extends Exception {
  private static final long serialVersionUID = 1L;

  private final transient Object[] row;
  private final transient OptionalInt column;
  private final SQLException refusal;

  public RefusedRowException(Object[] row, OptionalInt column, SQLException refusal) {
    this.row = row;
    this.column = column;
    this.refusal = refusal;
  }

  Object[] row() {
    return row;
  }

  /** The index in the row of the value at fault, if the database blamed one. */
  OptionalInt column() {
    return column;
  }

  SQLException refusal() {
    return refusal;
  }
}
