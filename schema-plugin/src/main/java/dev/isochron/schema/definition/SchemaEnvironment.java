package dev.isochron.schema.definition;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Driver;
import java.util.Optional;

/** The files and drivers that definitions need. Stages and the CLI find them differently. */
public interface SchemaEnvironment {
  /** Opens a file that a definition names. */
  InputStream open(String path) throws IOException;

  /** Hive's JDBC driver, if it is installed. */
  Optional<Class<? extends Driver>> hiveDriver();
}
