package dev.isochron.database.catalog;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.NoSuchTableException;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.PropertyNames;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** The end of a table. Both methods fail with a {@link NoSuchTableException} if it is not there. */
public final class DropTable {
  private final Database database;
  @Nullable private final String schema;
  private final String name;

  DropTable(Database database, @Nullable String schema, String name) {
    this.database = database;
    this.schema = schema;
    this.name = name;
  }

  /** A synonym is not followed, and nothing that depends on the table goes with it. */
  public List<String> sql() {
    TableName table =
        database.readingOf(schema, name).orElseThrow(() -> new NoSuchTableException(schema, name));
    return Collections.singletonList("DROP TABLE " + database.identifiers().quote(table));
  }

  public void commit() {
    Optional<SQLException> failure = DdlRunner.attempt(database, sql());
    if (failure.isPresent()) {
      // Another run may have been quicker.
      database.table(schema, name);
      throw database.failure(
          "Could not drop table '" + name + "'",
          failure.get(),
          "Check that it is a table, that nothing depends on it, and that the user may drop it.",
          PropertyNames.TABLE_NAME);
    }
  }
}
