package dev.isochron.mssql;

import dev.isochron.database.dialect.BulkProtocol;
import dev.isochron.database.dialect.InsertRules;
import dev.isochron.database.table.Column;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * How SQL Server takes INSERT statements. Each has one row: the server would first convert the rows
 * of a longer one to a common type, which can drop decimal places.
 */
final class SqlServerInserts implements InsertRules {
  @Override
  public Optional<BulkProtocol> bulkProtocol() {
    return Optional.of(new SqlServerBulkCopy());
  }

  @Override
  public Optional<String> opening(String quotedTable, List<Column> columns) {
    return identityInsert(quotedTable, columns, "ON");
  }

  /** A session may have it on for one table only. */
  @Override
  public Optional<String> closing(String quotedTable, List<Column> columns) {
    return identityInsert(quotedTable, columns, "OFF");
  }

  private static Optional<String> identityInsert(String table, List<Column> columns, String state) {
    return columns.stream().anyMatch(column -> column.generation() == Column.Generation.IDENTITY)
        ? Optional.of("SET IDENTITY_INSERT " + table + " " + state)
        : Optional.empty();
  }

  @Override
  public OptionalInt refusedColumn(SQLException failure, List<Column> columns) {
    String message = String.valueOf(failure.getMessage());
    return InsertRules.onlyOne(
        columns, column -> message.contains("column '" + column.name() + "'"));
  }
}
