package dev.isochron.database.metadata;

import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** Reads a table's description from its database's catalog. */
@FunctionalInterface
public interface TableFinder {
  /** The name's parts are exact. Empty if the user can see no such table or view. */
  Optional<Table> find(Connection connection, TableName name) throws SQLException;
}
