package dev.isochron.cli;

import dev.isochron.cli.cdap.Cleanup;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.errors.FlagSpelling;
import dev.isochron.cli.errors.SafeErrors;
import dev.isochron.fault.FaultException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code isochron} command. It exits with 0, with 1 on failure, or with 2 on bad usage. */
@Command(
    name = "isochron",
    description =
        "Installs and runs CDAP plugins that copy database values exactly, and checks copies.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    subcommands = {
      CopyCommand.class,
      RunCommand.class,
      SandboxCommand.class,
      DeployCommand.class,
      VerifyCommand.class,
      ExploreCommand.class,
      SchemaCommand.class,
      DemoCommand.class
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    LibraryLogs.silence();
    // CDAP's schema parser fails in Turkish.
    Locale.setDefault(Locale.ROOT);
    // In an ASCII locale, --print would otherwise turn other characters into "?".
    System.exit(
        execute(
            new PrintWriter(System.out, true, StandardCharsets.UTF_8),
            new PrintWriter(System.err, true, StandardCharsets.UTF_8),
            args));
  }

  /** Gives the exit code. */
  public static int execute(PrintWriter out, PrintWriter err, String... args) {
    return new CommandLine(new Main())
        // An argument's value may begin with @.
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOut(out)
        .setErr(err)
        .setParameterExceptionHandler(SafeErrors::reportUsage)
        .setExecutionExceptionHandler(Main::report)
        .execute(args);
  }

  private static int report(Exception failure, CommandLine command, CommandLine.ParseResult parsed)
      throws Exception {
    if (Cleanup.isInterrupted()) {
      // Whatever broke was being shut down.
      return 1;
    }
    if (failure instanceof CliException || failure instanceof FaultException) {
      String message = "Error: " + new FlagSpelling(command.getCommandSpec()).message(failure);
      command.getErr().println(SafeErrors.withoutSecrets(message, parsed.originalArgs()));
    } else if (failure instanceof IOException || failure instanceof UncheckedIOException) {
      command.getErr().println("Error: " + failure);
    } else {
      throw failure;
    }
    return 1;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      // picocli asks on every start, and classes outside the JAR have no manifest.
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"isochron " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
