package dev.isochron.database.table;

import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import javax.annotation.Nullable;

/** The user can see no table of that name. */
public final class NoSuchTableException extends FaultException {
  public NoSuchTableException(@Nullable String schema, String name) {
    super(
        Fault.of(
            "There is no table '"
                + name
                + (schema == null ? "'." : "' in schema '" + schema + "'."),
            "Check {tableName} and {dbSchemaName}, and that the user has privileges on the table.",
            PropertyNames.TABLE_NAME));
  }
}
