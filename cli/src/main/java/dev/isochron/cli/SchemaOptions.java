package dev.isochron.cli;

import dev.isochron.cli.schema.DefinitionsFile;
import java.nio.file.Path;
import java.util.Optional;
import javax.annotation.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that name a definition, or a table of the first database. */
final class SchemaOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--schemas",
      paramLabel = "FILE",
      description = "A file of definitions, in HOCON.")
  @Nullable
  private Path file;

  @Option(names = "--id", paramLabel = "ID", description = "The id of a definition in that file.")
  @Nullable
  private String id;

  @Option(
      names = "--table",
      paramLabel = "TABLE",
      description = "A table or view in the first database.")
  @Nullable
  private String table;

  Optional<DefinitionsFile> definitions() {
    if (file == null && id != null) {
      throw usage("--id needs --schemas.");
    }
    return Optional.ofNullable(file).map(DefinitionsFile::new);
  }

  Optional<String> id() {
    return Optional.ofNullable(id);
  }

  /** Fails unless it comes together with its database. */
  Optional<String> table(ConnectionOptions connections) {
    if ((table != null) != connections.namesFirst()) {
      throw usage("--from and --table go together.");
    }
    if (table != null && table.isBlank()) {
      throw usage("A table's name cannot be empty.");
    }
    return Optional.ofNullable(table);
  }

  /** For a command that works on one of the two. Empty if that is a definition. */
  Optional<String> tableAlone(ConnectionOptions connections) {
    if (table(connections).isPresent() == (file != null || id != null)) {
      throw usage(
          "Name either a definition, with --schemas and --id, or a table, with --from and --table.");
    }
    return Optional.ofNullable(table);
  }

  String requiredId() {
    return id().orElseThrow(() -> usage("--schemas needs --id."));
  }

  ParameterException usage(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
