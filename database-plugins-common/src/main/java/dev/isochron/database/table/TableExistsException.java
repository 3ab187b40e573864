package dev.isochron.database.table;

import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;

/** The name of a table to create is taken. */
public final class TableExistsException extends FaultException {
  public TableExistsException(String name) {
    super(
        Fault.of(
            "Table '" + name + "' exists already.",
            "Alter it, drop it, or choose another name.",
            PropertyNames.TABLE_NAME));
  }
}
