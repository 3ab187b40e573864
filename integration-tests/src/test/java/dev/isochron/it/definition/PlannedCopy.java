package dev.isochron.it.definition;

import dev.isochron.database.definition.DefinitionPlan;
import dev.isochron.database.definition.NewTable;
import dev.isochron.database.definition.TableDefinitions;
import dev.isochron.database.definition.TableMapping;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.it.engine.Engine;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Plans new tables for those of a schema, and runs the plan's SQL around some inserts. */
final class PlannedCopy {
  final TestServer server;
  final String schema;
  final DefinitionPlan plan;

  PlannedCopy(TestServer source, String sourceSchema, List<String> tables, TestServer target) {
    this(source, sourceSchema, tables, target, target.newSchema(), UnaryOperator.identity(), false);
  }

  PlannedCopy(
      TestServer source,
      String sourceSchema,
      List<String> tables,
      TestServer target,
      String schema,
      UnaryOperator<TableMapping> change,
      boolean dataOnly) {
    this.server = target;
    this.schema = schema;
    try (Database from = new Engine(source).open();
        Database to = new Engine(target).open()) {
      List<TableMapping> mappings = new ArrayList<>();
      for (String name : tables) {
        Table table = from.table(sourceSchema, name);
        Identifiers names = to.identifiers();
        TableName place = TableName.of(names.adopted(schema), names.adopted(table.name().table()));
        Map<String, String> columns = new LinkedHashMap<>();
        table.columnNames().forEach(column -> columns.put(column, names.adopted(column)));
        mappings.add(
            change.apply(
                new TableMapping(table, place)
                    .columns(columns)
                    .workingName(place.sibling(names.adopted("new_" + mappings.size())))));
      }
      plan = TableDefinitions.plan(from, to, mappings, dataOnly);
    }
  }

  /** Each text of rows starts with a table's final name. */
  PlannedCopy run(List<String> rows) {
    try (Database to = new Engine(server).open()) {
      run(to, NewTable::prerequisites);
      run(to, NewTable::creation);
      run(
          to,
          table ->
              rows.stream()
                  .map(text -> text.split(" ", 2))
                  .filter(parts -> parts[0].equalsIgnoreCase(table.name().table()))
                  .map(
                      parts ->
                          "INSERT INTO "
                              + to.identifiers().quote(table.workingName())
                              + " "
                              + parts[1])
                  .toList());
      run(to, NewTable::completion);
      run(to, NewTable::foreignKeys);
      run(
          to,
          table ->
              List.of(
                  "ALTER TABLE "
                      + to.identifiers().quote(table.workingName())
                      + " RENAME TO "
                      + to.identifiers()
                          .quote(
                              server.product() == Product.POSTGRESQL
                                  ? TableName.of(table.name().table())
                                  : table.name())));
    }
    return this;
  }

  private void run(Database to, Function<NewTable, List<String>> step) {
    for (String sql :
        plan.newTables().stream().flatMap(table -> step.apply(table).stream()).toList()) {
      try {
        to.execute(to.dialect().lexer().escapeQuestionMarks(sql));
        if (!to.connection().getAutoCommit()) {
          to.connection().commit();
        }
      } catch (SQLException e) {
        throw new AssertionError(e.getMessage() + " in " + sql, e);
      }
    }
  }

  /** Each as its kind and its name, without a schema. */
  List<String> leftBehind() {
    return plan.leftBehind().stream()
        .map(each -> each.kind() + " " + each.name().replaceFirst("(?i)^iso_\\w+\\.", ""))
        .toList();
  }

  void accepts(String rows) {
    server.execute("INSERT INTO " + schema + "." + rows);
  }

  void refuses(String rows) {
    Shop.assertRefuses(server, List.of("INSERT INTO " + schema + "." + rows));
  }

  /**
   * The lines of SHOW CREATE TABLE. MySQL names the usual tablespace once a table has been altered.
   */
  List<String> shown(String inSchema, String table) {
    return List.of(
        rows("SHOW CREATE TABLE " + inSchema + "." + table)
            .get(0)
            .replace(" /*!50100 TABLESPACE `innodb_system` */", "")
            .split(",?\n"));
  }

  /** $s stands for the schema. */
  List<String> rows(String query) {
    return server.rows(query.replace("$s", schema));
  }
}
