package dev.isochron.database.dialect;

import dev.isochron.database.table.Table;
import java.sql.SQLException;
import java.util.List;

/**
 * Finds the identities and sequences that a load must move past the values it gave their columns.
 */
@FunctionalInterface
public interface SequenceRules {
  List<? extends ColumnSequence> find(Database database, Table table) throws SQLException;
}
