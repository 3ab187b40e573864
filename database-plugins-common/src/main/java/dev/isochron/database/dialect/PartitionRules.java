package dev.isochron.database.dialect;

import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.values.PartitionExpression;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;

/**
 * How a database's tables get the partitions that loads need. Tables come with their exact names.
 */
public interface PartitionRules {
  /** Empty text if it has none. */
  String commentOn(TableName table) throws SQLException;

  /** Whether the server divides the table in the way that these expressions begin. */
  boolean isPartitionedBy(TableName table, List<PartitionExpression> partitioning)
      throws SQLException;

  /** The tables in a schema that are only parts of others. */
  default List<String> partitionsIn(String schema) throws SQLException {
    return Collections.emptyList();
  }

  /**
   * It may open another connection, to commit partitions while this one's transaction goes on.
   * Partitions are named after the final name, which differs for a working table.
   */
  Partitioner partitioner(
      Table table, TableName finalName, List<PartitionExpression> partitioning, DatabasePool pool);
}
