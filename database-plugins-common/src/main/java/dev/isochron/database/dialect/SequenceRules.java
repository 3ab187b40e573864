package dev.isochron.database.dialect;

import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** How a table's identities and sequences are moved past the values that a load gave them. */
public interface SequenceRules {
  /** Those of the columns that may have one. A load with none skips the other steps. */
  default List<Column> numbered(Database database, Table table, List<Column> columns)
      throws SQLException {
    return columns;
  }

  /**
   * Why this account cannot move those that number these columns, as a phrase such as "the user may
   * not update sequence 's'". Empty if it can, or if there are none.
   */
  Optional<String> obstacle(Database database, Table table, List<Column> columns)
      throws SQLException;

  /** Runs after the load's commit. It never moves one back. */
  void advance(Database database, Table table, List<Column> columns) throws SQLException;
}
