package dev.isochron.cli;

import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.schema.DefinitionsFile;
import dev.isochron.database.catalog.TableBuilder;
import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.ColumnSpec;
import dev.isochron.database.table.Table;
import dev.isochron.fault.MessageText;
import dev.isochron.fields.TypeNames;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.values.DataType;
import dev.isochron.values.Names;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import javax.annotation.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code isochron schema ddl}. */
@Command(
    name = "ddl",
    description =
        "Prints the SQL that creates a table for a definition, or like another table, in the database of --to.",
    modelTransformer = ConnectionOptions.NoneRequired.class,
    sortOptions = false,
    sortSynopsis = false)
final class SchemaDdlCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private SchemaOptions subject = new SchemaOptions();
  @Mixin private ConnectionOptions connections = new ConnectionOptions();

  @Option(
      names = "--to-table",
      paramLabel = "TABLE",
      description = "The new table. Default: the id, or the same name.")
  @Nullable
  private String toTable;

  @Option(
      names = "--key",
      split = ",",
      paramLabel = "COLUMN",
      description = "Its primary key. Default: the first table's, or none.")
  private List<String> key = new ArrayList<>();

  @Option(
      names = "--exclude",
      split = ",",
      paramLabel = "FIELD",
      description = "Leave out these fields of the definition, such as nested ones.")
  private List<String> excluded = new ArrayList<>();

  @Option(names = "--create", description = "Run the SQL too. It fails if the table exists.")
  private boolean creates;

  @Override
  public Integer call() {
    if (toTable != null && toTable.isBlank()) {
      throw subject.usage("A table's name cannot be empty.");
    }
    subject.tableAlone(connections).ifPresentOrElse(this::fromTable, this::fromDefinition);
    return 0;
  }

  private void fromTable(String name) {
    if (!excluded.isEmpty()) {
      throw subject.usage("--exclude goes with a definition.");
    }
    var endpoints = connections.endpoints();
    try (Database from = endpoints.from().open();
        Database to = endpoints.to().open()) {
      Table model = endpoints.from().table(from, name);
      finish(new TableCatalog(to).create(null, toTable == null ? name : toTable).like(from, model));
    }
  }

  private void fromDefinition() {
    if (!connections.namesSecond()) {
      throw subject.usage("Name the database with --to: its server decides the types.");
    }
    DefinitionsFile file = subject.definitions().orElseThrow();
    String id = subject.requiredId();
    List<ColumnSpec> columns = columnsOf(file.load(id));
    try (Database to = connections.to().open()) {
      TableBuilder table = new TableCatalog(to).create(null, toTable == null ? id : toTable);
      columns.forEach(column -> table.column(column.name(), column.type(), column.isNullable()));
      finish(table);
    }
  }

  private List<ColumnSpec> columnsOf(ResolvedSchema resolved) {
    List<Schema.Field> fields = new ArrayList<>(resolved.schema().getFields());
    for (String name : excluded) {
      int index =
          Names.find(name.strip(), fields.stream().map(Schema.Field::getName).toList())
              .orElseThrow(
                  () ->
                      subject.usage(
                          "--exclude: there is no field " + MessageText.name(name) + "."));
      fields.remove(index);
    }
    List<ColumnSpec> columns = new ArrayList<>();
    List<String> nested = new ArrayList<>();
    for (Schema.Field field : fields) {
      Optional<DataType> type = resolved.columnTypeOf(field);
      if (type.isPresent()) {
        columns.add(new ColumnSpec(field.getName(), type.get(), field.getSchema().isNullable()));
      } else {
        nested.add(
            MessageText.name(field.getName()) + " of type " + TypeNames.of(field.getSchema()));
      }
    }
    if (!nested.isEmpty()) {
      throw new CliException(
          "No column holds "
              + String.join(", or ", nested)
              + ". Leave such fields out with --exclude.");
    }
    return columns;
  }

  private void finish(TableBuilder table) {
    if (!key.isEmpty()) {
      table.primaryKey(key.stream().map(String::strip).toList());
    }
    List<String> statements = table.sql();
    if (creates) {
      spec.commandLine().getErr().println("Created " + table.commit().name() + ".");
    }
    statements.forEach(sql -> spec.commandLine().getOut().println(sql + ";"));
  }
}
