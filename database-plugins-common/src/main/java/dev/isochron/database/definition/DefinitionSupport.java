package dev.isochron.database.definition;

import dev.isochron.database.dialect.Database;
import java.sql.SQLException;

/** The {@link DdlRules} of a database for which JDBC's metadata and standard SQL are not enough. */
public interface DefinitionSupport {
  DefinitionReader definitionReader() throws SQLException;

  /** For one copy from this source. */
  DefinitionWriter definitionWriter(Database source) throws SQLException;
}
