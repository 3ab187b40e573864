package dev.isochron.database.write.plan;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.PropertyNames;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Finds or creates the table that rejectTable names. Unless qualified, it is beside the target. */
final class RejectTableFinder {
  private final Database database;
  private final TableName target;

  RejectTableFinder(Database database, Table target) {
    this.database = database;
    this.target = target.name();
  }

  /** Fails if the table exists and cannot take rejects. */
  Optional<Table> find(String typed) {
    String schema =
        target.qualifier().isEmpty()
            ? null
            : database.identifiers().quote(new TableName(target.qualifier()));
    Optional<Table> found = database.findTable(schema, typed, PropertyNames.REJECT_TABLE);
    found.ifPresent(table -> RejectTable.check(table, database.dialect().types()));
    return found;
  }

  Table findOrCreate(String typed) {
    return find(typed).orElseGet(() -> create(typed));
  }

  private Table create(String typed) {
    List<String> parts = database.identifiers().asCreated(typed);
    TableName name = parts.size() == 1 ? target.sibling(parts.get(0)) : new TableName(parts);
    SQLException failure = new SQLException("the catalog does not show it");
    try {
      // Some databases take DDL only outside a transaction.
      database.session().rollback();
      RejectTable.create(database, name);
    } catch (SQLException e) {
      failure = e;
    }
    try {
      // Another run may have been quicker.
      database.session().rollback();
      Optional<Table> created = find(typed);
      if (created.isPresent()) {
        return created.get();
      }
    } catch (SQLException e) {
      failure = e;
    }
    throw database.failure(
        "Could not create the reject table '" + name + "'",
        failure,
        "Let the user create it, or create it beforehand as the manual shows.",
        PropertyNames.REJECT_TABLE);
  }
}
