package dev.isochron.database.write.group;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.TableName;
import java.sql.SQLException;
import java.util.Objects;

/** Fills in what a table's name leaves to the connection, so that names can be compared. */
final class QualifiedNames {
  private final String catalog;
  private final String schema;

  QualifiedNames(Database database) throws SQLException {
    catalog = database.catalog();
    schema = Objects.toString(database.connection().getSchema(), catalog);
  }

  /** Not for use in SQL. */
  TableName of(TableName name) {
    return TableName.of(
        Objects.toString(name.catalog(), catalog),
        Objects.toString(name.schema(), schema),
        name.table());
  }
}
