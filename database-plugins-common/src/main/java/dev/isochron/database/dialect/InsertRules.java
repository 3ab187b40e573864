package dev.isochron.database.dialect;

import dev.isochron.database.table.Column;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalInt;

/** How a database takes INSERT statements. */
public interface InsertRules {
  /** The most parameters in a multi-row statement; zero to send one-row statements in a batch. */
  default int maxParameters() {
    return 0;
  }

  /** What stands between the column list and the rows. */
  default String valuesClause(List<Column> columns) {
    return "VALUES";
  }

  /** The index of the column that a failed one-row statement blames, if it blames one. */
  default OptionalInt refusedColumn(SQLException failure, List<Column> columns) {
    return OptionalInt.empty();
  }
}
