package dev.isochron.database.standard;

import dev.isochron.database.table.TableName;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import javax.annotation.Nullable;

/** The catalog and the schema under which {@link DatabaseMetaData} knows a table. */
final class JdbcLocation {
  @Nullable final String catalog;
  @Nullable final String schema;

  JdbcLocation(Connection connection, TableName name) throws SQLException {
    if (connection.getMetaData().supportsSchemasInDataManipulation()) {
      catalog = name.catalog();
      schema = name.schema() == null ? connection.getSchema() : name.schema();
    } else {
      catalog = name.schema();
      schema = null;
    }
  }
}
