package dev.isochron.cli;

import dev.isochron.cli.schema.DefinitionsFile;
import dev.isochron.cli.schema.SchemaPrinter;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.stage.record.ColumnInspector;
import dev.isochron.database.stage.record.RecordSchema;
import dev.isochron.database.table.Table;
import dev.isochron.schema.definition.ResolvedSchema;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code isochron schema show}. */
@Command(
    name = "show",
    description =
        "Prints the fields of a definition or a table. With --schemas alone, checks and lists the definitions.",
    modelTransformer = ConnectionOptions.AtMostOne.class,
    sortOptions = false,
    sortSynopsis = false)
final class SchemaShowCommand implements Callable<Integer> {
  private enum Format {
    TEXT,
    JSON
  }

  @Spec private CommandSpec spec;
  @Mixin private SchemaOptions subject = new SchemaOptions();
  @Mixin private ConnectionOptions connections = new ConnectionOptions();

  @Option(
      names = "--format",
      paramLabel = "text|json",
      description = "json is the schema that a stage's property takes. Default: text")
  private Format format = Format.TEXT;

  @Override
  public Integer call() {
    subject.tableAlone(connections).ifPresentOrElse(this::showTable, this::showDefinition);
    return 0;
  }

  private void showTable(String name) {
    Endpoint endpoint = connections.from();
    try (Database database = endpoint.open()) {
      Table table = endpoint.table(database, name);
      if (format == Format.JSON) {
        out()
            .println(
                RecordSchema.of(
                    ReadSpec.table(null, name).plan(database), database.dialect().types()));
      } else {
        new SchemaPrinter(out()).show(table, ColumnInspector.of(database, table));
      }
    }
  }

  private void showDefinition() {
    DefinitionsFile file = subject.definitions().orElseThrow();
    if (format == Format.JSON) {
      out().println(file.load(subject.requiredId()).schema());
    } else if (subject.id().isEmpty()) {
      new SchemaPrinter(out()).list(file.definitions());
    } else {
      ResolvedSchema resolved = file.load(subject.requiredId());
      new SchemaPrinter(out()).show(file.definitions().get(subject.requiredId()), resolved);
    }
  }

  private PrintWriter out() {
    return spec.commandLine().getOut();
  }
}
