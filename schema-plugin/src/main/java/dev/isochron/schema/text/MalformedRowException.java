package dev.isochron.schema.text;

import dev.isochron.fault.FaultException;
import dev.isochron.schema.file.FileLocation;

/** Text that is no row in its style. While a delimiter is looked for, that is no error. */
final class MalformedRowException extends Exception {
  private final String remedy;
  private final String[] properties;

  MalformedRowException(String problem, String remedy, String... properties) {
    super(problem, null, false, false);

    this.remedy = remedy;
    this.properties = properties;
  }

  FaultException at(FileLocation location) {
    return location.failure(String.valueOf(getMessage()), remedy, properties);
  }
}
