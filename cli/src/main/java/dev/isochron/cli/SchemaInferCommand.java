package dev.isochron.cli;

import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.schema.RowLines;
import dev.isochron.fault.FaultException;
import dev.isochron.schema.file.DataFile;
import dev.isochron.schema.file.FileFormat;
import dev.isochron.schema.file.FileOptions;
import dev.isochron.schema.infer.InferredDefinition;
import dev.isochron.schema.infer.SchemaInference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code isochron schema infer}. */
@Command(
    name = "infer",
    description =
        "Prints a definition whose types hold every value of the data files. The reasons go to standard error.",
    modelTransformer = SchemaReadOptions.class,
    sortOptions = false,
    sortSynopsis = false)
final class SchemaInferCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--id",
      paramLabel = "ID",
      description = "The definition's id. Default: the first file's or folder's name",
      order = 1)
  private String id = "";

  @Option(
      names = "--text",
      paramLabel = "COLUMN",
      split = ",",
      description = "Columns that stay text, whatever they hold.",
      order = 2)
  private List<String> keptAsText = new ArrayList<>();

  @Parameters(
      paramLabel = "DATA",
      arity = "1..*",
      description = "Local files of one table, which may be gzipped, or folders of them.")
  private List<Path> paths = List.of();

  @Override
  public Integer call() {
    CommandLine command = spec.commandLine();
    FileOptions options = SchemaReadOptions.of(spec);
    List<DataFile> files =
        paths.stream().flatMap(path -> filesIn(path).stream()).map(DataFile::local).toList();
    String name =
        id.isBlank()
            ? SchemaInference.idOf(paths.get(0).toAbsolutePath().normalize().toString())
            : id;
    InferredDefinition inferred;
    try {
      inferred = SchemaInference.of(files, options, name, keptAsText);
    } catch (FaultException e) {
      throw new CliException(SchemaReadOptions.explain(e.faults()), e);
    }
    inferred.report().forEach(command.getErr()::println);
    List<String> needed = readingOptions(inferred, files.get(0));
    if (!needed.isEmpty()) {
      command.getOut().println("# Read with " + String.join(" ", needed));
    }
    command.getOut().print(inferred.hocon());
    command.getOut().flush();
    return 0;
  }

  /** A definition holds no options, and its types may depend on them. */
  private List<String> readingOptions(InferredDefinition inferred, DataFile file) {
    List<String> options = new ArrayList<>();
    for (CommandLine.Model.OptionSpec option : spec.options()) {
      if (!List.of("--id", "--text").contains(option.longestName())) {
        option
            .stringValues()
            .forEach(value -> options.add(option.longestName() + " " + quoted(value)));
      }
    }
    FileFormat format = inferred.options().format().orElseThrow();
    if (spec.findOption("--format").stringValues().isEmpty()
        && FileFormat.ofExtension(file.name()).isEmpty()
        && format != FileFormat.DELIMITED
        && format != FileFormat.AVRO) {
      options.add("--format " + format.name().toLowerCase(Locale.ROOT));
    }
    return options;
  }

  private static String quoted(String value) {
    return value.matches("[\\w/.,:-]+")
        ? value
        : "'" + value.replaceAll("\\R", " ").replace("'", "'\\''") + "'";
  }

  /** As in TypedFile, a folder's names that begin with . or _ are left out. */
  private static List<Path> filesIn(Path path) {
    List<Path> files = List.of(path);
    if (Files.isDirectory(path)) {
      try (Stream<Path> entries = Files.list(path)) {
        files =
            entries
                .filter(entry -> !entry.getFileName().toString().matches("(?s)[._].*"))
                .sorted()
                .toList();
      } catch (IOException e) {
        throw new CliException("Could not list " + path + ": " + e.getMessage(), e);
      }
    }
    if (files.isEmpty()) {
      throw new CliException("The folder " + path + " has no files.");
    }
    files.forEach(RowLines::requireFile);
    return files;
  }
}
