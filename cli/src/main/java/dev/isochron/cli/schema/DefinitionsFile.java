package dev.isochron.cli.schema;

import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.cdap.HiveDriver;
import dev.isochron.cli.cdap.Installation;
import dev.isochron.fault.FaultException;
import dev.isochron.schema.Definitions;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.definition.SchemaEnvironment;
import dev.isochron.schema.definition.SchemaFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A file of definitions. The local files that they name are first looked for beside it. */
public final class DefinitionsFile implements SchemaEnvironment {
  private static final Pattern OTHER_FILE_SYSTEM = Pattern.compile("(?!file:)\\w{2,}:/.*");

  private final Path file;
  private final Definitions definitions;

  public DefinitionsFile(Path file) {
    this.file = file;
    try (InputStream in = Files.newInputStream(file)) {
      ByteBuffer content = ByteBuffer.wrap(SchemaFile.bytesOf(in));
      definitions =
          Definitions.parse(StandardCharsets.UTF_8.newDecoder().decode(content).toString());
    } catch (NoSuchFileException e) {
      throw new CliException("There is no file " + file + ".", e);
    } catch (CharacterCodingException e) {
      throw new CliException(file + " is not text in UTF-8.", e);
    } catch (IOException e) {
      throw new CliException("Could not read " + file + ": " + e.getMessage(), e);
    } catch (FaultException e) {
      throw inFile(e);
    }
  }

  public Definitions definitions() {
    return definitions;
  }

  public ResolvedSchema load(String id) {
    try {
      return definitions.get(id).load(this);
    } catch (FaultException e) {
      throw inFile(e);
    }
  }

  private CliException inFile(FaultException failure) {
    return new CliException(
        failure.faults().stream()
            .map(fault -> file + ": " + fault)
            .collect(Collectors.joining("\n")),
        failure);
  }

  @Override
  public InputStream open(String path) throws IOException {
    if (OTHER_FILE_SYSTEM.matcher(path).matches()) {
      throw new IOException("the CLI reads only local files");
    }
    Path local = Path.of(path.replaceFirst("^file:(//)?", ""));
    Path beside = file.toAbsolutePath().resolveSibling(local);
    return Files.newInputStream(Files.exists(beside) ? beside : local);
  }

  @Override
  public Optional<Class<? extends Driver>> hiveDriver() {
    return Optional.of(HiveDriver.load(Installation.current()));
  }
}
