package dev.isochron.cli;

import dev.isochron.cli.schema.DefinitionsFile;
import dev.isochron.database.definition.DefinitionDiff;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.stage.record.ColumnInspector;
import dev.isochron.database.table.Table;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.match.SchemaDiff;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code isochron schema diff}. */
@Command(
    name = "diff",
    description =
        "Lists how a table or a definition differs from the expected one. Exits with 0 only if it does not.",
    footer = "Expected is the definition of --id, or else the first table.",
    modelTransformer = ConnectionOptions.NoneRequired.class,
    sortOptions = false,
    sortSynopsis = false)
final class SchemaDiffCommand implements Callable<Integer> {
  private static final String TWO_THINGS =
      "Name two things: a definition and a table (--schemas, --id, --from, --table), two definitions (--schemas, --id, --to-id or --to-schemas), or two tables (--from, --table, --to or --to-table).";

  @Spec private CommandSpec spec;
  @Mixin private SchemaOptions subject = new SchemaOptions();
  @Mixin private ConnectionOptions connections = new ConnectionOptions();

  @Option(
      names = "--to-table",
      paramLabel = "TABLE",
      description = "The table in the second database. Default: the same name, or the id.")
  @Nullable
  private String toTable;

  @Option(
      names = "--to-schemas",
      paramLabel = "FILE",
      description = "The file of the second definition. Default: the same.")
  @Nullable
  private Path toFile;

  @Option(names = "--to-id", paramLabel = "ID", description = "Its id. Default: the same.")
  @Nullable
  private String toId;

  @Option(names = "--ignore-order", description = "Let fields come in any order.")
  private boolean ignoresOrder;

  @Option(names = "--data-only", description = "Of two tables, compare only the columns.")
  private boolean comparesOnlyColumns;

  @Override
  public Integer call() {
    Optional<String> table = subject.table(connections);
    Optional<DefinitionsFile> file = subject.definitions();
    boolean namesSecondTable = toTable != null || !connections.namesOneConnection();
    boolean namesSecondDefinition = toFile != null || toId != null;
    long named =
        Stream.of(file.isPresent(), table.isPresent(), namesSecondTable, namesSecondDefinition)
            .filter(is -> is)
            .count();
    if (named != 2 || (file.isEmpty() && (table.isEmpty() || namesSecondDefinition))) {
      throw subject.usage(TWO_THINGS);
    }
    SchemaDiff differences = new SchemaDiff(ignoresOrder);
    if (file.isEmpty()) {
      return report(compareTables(table.orElseThrow(), differences));
    }
    if (namesSecondDefinition) {
      compareDefinitions(file.get(), differences);
    } else if (table.isPresent()) {
      compareWithTable(file.get(), connections.from(), table.get(), differences);
    } else if (connections.namesSecond()) {
      compareWithTable(
          file.get(),
          connections.to(),
          Objects.requireNonNullElse(toTable, subject.requiredId()),
          differences);
    } else {
      throw subject.usage(TWO_THINGS);
    }
    return report(differences.lines());
  }

  private void compareDefinitions(DefinitionsFile file, SchemaDiff differences) {
    String id = subject.requiredId();
    DefinitionsFile other = toFile == null ? file : new DefinitionsFile(toFile);
    differences.add(file.load(id).schema(), other.load(toId == null ? id : toId).schema());
  }

  private void compareWithTable(
      DefinitionsFile file, Endpoint endpoint, String table, SchemaDiff differences) {
    ResolvedSchema expected = file.load(subject.requiredId());
    try (Database database = endpoint.open()) {
      differences.add(expected, ColumnInspector.of(database, endpoint.table(database, table)));
    }
  }

  private List<String> compareTables(String table, SchemaDiff differences) {
    var endpoints = connections.endpoints();
    try (Database from = endpoints.from().open();
        Database to = endpoints.to().open()) {
      Table expected = endpoints.from().table(from, table);
      Table found = endpoints.to().table(to, toTable == null ? table : toTable);
      differences.add(
          ColumnInspector.of(from, expected), ColumnInspector.of(to, found), from.isSameMakeAs(to));
      List<String> lines = new ArrayList<>(differences.lines());
      if (!comparesOnlyColumns) {
        lines.addAll(DefinitionDiff.lines(from, expected, to, found));
      }
      return lines;
    }
  }

  private int report(List<String> lines) {
    PrintWriter out = spec.commandLine().getOut();
    lines.forEach(out::println);
    out.println(
        switch (lines.size()) {
          case 0 -> "No differences.";
          case 1 -> "1 difference.";
          default -> lines.size() + " differences.";
        });
    return lines.isEmpty() ? 0 : 1;
  }
}
