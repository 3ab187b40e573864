package dev.isochron.database.definition;

import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.TableSpec;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Plans the tables that a copy creates. */
public final class TableDefinitions {
  private TableDefinitions() {}

  /** Changes nothing. */
  public static DefinitionPlan plan(
      Database from, Database to, List<TableMapping> tables, boolean dataOnly) {
    List<NewTable> created = new ArrayList<>();
    for (TableMapping mapping : tables) {
      if (mapping.workingName().isPresent()) {
        NewTable table = new NewTable(mapping.target(), mapping.workingName().get());
        List<String> key = new ArrayList<>(mapping.key());
        if (key.isEmpty() && mapping.columns().keySet().containsAll(mapping.source().key())) {
          mapping.source().key().forEach(column -> key.add(mapping.columns().get(column)));
        }
        try {
          TableSpec spec =
              new TableCatalog(to)
                  .create(null, mapping.target().table())
                  .like(from, mapping.source(), mapping.columns())
                  .primaryKey(key)
                  .partitionBy(mapping.partitioning())
                  .specAs(table.workingName());
          table.key().addAll(spec.key());
          table.creation().addAll(to.ddl().create(spec));
        } catch (SQLException e) {
          throw to.failure(
              "Could not work out table '" + mapping.target() + "'",
              e,
              "Check that the user may read the catalog.");
        }
        created.add(table);
      }
    }
    return new DefinitionPlan(created, new ArrayList<>());
  }
}
