package dev.isochron.database.read.query;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.mapping.ValueLocation;
import dev.isochron.database.table.Table;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import java.sql.SQLException;
import java.util.Optional;
import javax.annotation.Nullable;

/** Stops a read that row security or masking would leave incomplete. */
public final class HiddenData {
  private HiddenData() {}

  /** Pass the table if the query only selects columns of it, and otherwise null. */
  public static void requireNone(Database database, String query, @Nullable Table table) {
    Optional<String> cause;
    try {
      cause = database.dialect().reads().hiddenData(database.connection(), query, table);
    } catch (SQLException e) {
      throw database.failure(
          "Could not tell whether data is hidden from the user",
          e,
          "Let the user read the table and the catalog, or set {onHiddenData to read}.",
          PropertyNames.ON_HIDDEN_DATA);
    }
    if (cause.isPresent()) {
      throw new FaultException(
          Fault.of(
                  (table == null ? "The query" : ValueLocation.origin(table.name()))
                      + " has data that is hidden from this user, by "
                      + cause.get()
                      + ".",
                  "Use an account that sees all of it, or set {onHiddenData to read} to take what this one sees.",
                  PropertyNames.ON_HIDDEN_DATA)
              .in(Category.ACCESS));
    }
  }
}
