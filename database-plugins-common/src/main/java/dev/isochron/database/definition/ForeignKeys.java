package dev.isochron.database.definition;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.TableName;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;

/** Looks up foreign keys by the exact names of tables. */
public final class ForeignKeys {
  private ForeignKeys() {}

  /** The table's own. */
  public static List<ForeignKey> from(Database database, TableName table) throws SQLException {
    return DefinitionReader.of(database).foreignKeysFrom(table);
  }

  /**
   * Those that refer to any of the tables. Ask once for all, since MariaDB opens every table to
   * answer.
   */
  public static List<ForeignKey> to(Database database, Collection<TableName> tables)
      throws SQLException {
    return DefinitionReader.of(database).foreignKeysTo(tables);
  }
}
