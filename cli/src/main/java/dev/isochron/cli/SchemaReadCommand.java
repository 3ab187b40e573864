package dev.isochron.cli;

import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.schema.DefinitionsFile;
import dev.isochron.cli.schema.RowLines;
import dev.isochron.fault.FaultException;
import dev.isochron.schema.TypedFileReader;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.file.FileOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code isochron schema read}. */
@Command(
    name = "read",
    description =
        "Prints the rows of data files as JSON lines, read by a definition as the TypedFile source reads them.",
    modelTransformer = SchemaReadOptions.class,
    sortOptions = false,
    sortSynopsis = false)
final class SchemaReadCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--schemas",
      required = true,
      paramLabel = "FILE",
      description = "A file of definitions, in HOCON.",
      order = 1)
  private Path definitions = Path.of("");

  @Option(
      names = "--id",
      required = true,
      paramLabel = "ID",
      description = "The id of a definition in that file.",
      order = 2)
  private String id = "";

  @Parameters(
      paramLabel = "DATA",
      arity = "1..*",
      description = "Local files, which may be gzipped.")
  private List<Path> files = List.of();

  @Override
  public Integer call() {
    CommandLine command = spec.commandLine();
    FileOptions chosen = SchemaReadOptions.of(spec);
    DefinitionsFile file = new DefinitionsFile(definitions);
    ResolvedSchema resolved = file.load(id);
    try {
      TypedFileReader reader =
          new TypedFileReader(file.definitions().get(id).kind(), resolved, chosen);
      return new RowLines(reader, command.getOut(), command.getErr()).print(files) ? 0 : 1;
    } catch (FaultException e) {
      throw new CliException(SchemaReadOptions.explain(e.faults()), e);
    }
  }
}
