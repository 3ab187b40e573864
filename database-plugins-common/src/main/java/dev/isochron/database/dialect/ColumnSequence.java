package dev.isochron.database.dialect;

import dev.isochron.database.table.Table;
import java.sql.SQLException;
import java.util.Optional;

/** The identity or sequence that numbers one column. */
public abstract class ColumnSequence {
  protected final Database database;
  protected final Table table;
  protected final String column;

  protected ColumnSequence(Database database, Table table, String column) {
    this.database = database;
    this.table = table;
    this.column = column;
  }

  /** An identity that no account can move, for this reason. */
  public static ColumnSequence immovable(
      Database database, Table table, String column, String reason) {
    return new ColumnSequence(database, table, column) {
      @Override
      public Optional<String> obstacle() {
        return Optional.of(reason);
      }

      @Override
      public void advance() throws SQLException {
        throw new SQLException(reason);
      }
    };
  }

  public final String column() {
    return column;
  }

  /** Why this account cannot move it, as a phrase such as "the user lacks UPDATE on sequence s". */
  public Optional<String> obstacle() throws SQLException {
    return Optional.empty();
  }

  /** Moves it past the column's values, and never back. Runs after the load's commit. */
  public abstract void advance() throws SQLException;
}
