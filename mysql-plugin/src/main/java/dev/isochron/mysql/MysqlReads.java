package dev.isochron.mysql;

import dev.isochron.database.dialect.ReadRules;
import dev.isochron.database.sql.CatalogQuery;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** How a read of MySQL is sampled, and how it finds rows that are yet to be committed. */
final class MysqlReads implements ReadRules {
  @Override
  public Optional<String> random() {
    return Optional.of("RAND()");
  }

  /** A replica gets a transaction only after its commit. */
  @Override
  public boolean showsUncommittedRows(Connection connection) throws SQLException {
    return !CatalogQuery.first(
        connection, "SELECT @@read_only OR @@innodb_read_only", row -> row.getBoolean(1));
  }
}
