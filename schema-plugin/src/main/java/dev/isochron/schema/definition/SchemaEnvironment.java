package dev.isochron.schema.definition;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Driver;
import java.util.Optional;

/** What a stage and the CLI each reach in their own way. */
public interface SchemaEnvironment {
  /** Opens a file that a definition names. */
  InputStream open(String path) throws IOException;

  /** Hive's JDBC driver, if it is installed. */
  Optional<Class<? extends Driver>> hiveDriver();
}
