package dev.isochron.cli;

import dev.isochron.cli.cdap.Cleanup;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.errors.FlagSpelling;
import dev.isochron.cli.errors.SafeErrors;
import dev.isochron.cli.report.CommandOutput;
import dev.isochron.fault.FaultException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code isochron} command. It exits with 0, with 1 on failure, or with 2 on bad usage. */
@Command(
    name = "isochron",
    description =
        "Installs and runs CDAP plugins that copy database values exactly, and checks copies.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.Version.class)
public final class Main {
  private static final List<Map.Entry<String, Class<?>>> COMMANDS =
      List.of(
          Map.entry("copy", CopyCommand.class),
          Map.entry("run", RunCommand.class),
          Map.entry("sandbox", SandboxCommand.class),
          Map.entry("deploy", DeployCommand.class),
          Map.entry("verify", VerifyCommand.class),
          Map.entry("explore", ExploreCommand.class),
          Map.entry("schema", SchemaCommand.class),
          Map.entry("demo", DemoCommand.class),
          Map.entry("completion", CompletionCommand.class));

  private final CommandOutput output;

  private Main(CommandOutput output) {
    this.output = output;
  }

  @SuppressWarnings("SystemConsoleNull") // the launcher insists on Java 17
  public static void main(String[] args) {
    // CDAP's schema parser fails in Turkish.
    Locale.setDefault(Locale.ROOT);
    // In an ASCII locale, --print would otherwise turn other characters into "?".
    CommandOutput output =
        new CommandOutput(
            new PrintWriter(System.out, true, StandardCharsets.UTF_8),
            new PrintWriter(System.err, true, StandardCharsets.UTF_8),
            System.console() != null && !"dumb".equals(System.getenv("TERM")));
    LibraryLogs.sendWarningsTo(output::warn);
    System.exit(new Main(output).execute(args));
  }

  /** Gives the exit code. */
  public static int execute(PrintWriter out, PrintWriter err, String... args) {
    return new Main(new CommandOutput(out, err, false)).execute(args);
  }

  private int execute(String... args) {
    String name = args.length == 0 ? "" : args[0];
    CommandLine command = commandLine(name);
    // Before parsing, so that bad usage gets its JSON too.
    if (List.of("copy", "verify", "run").contains(name) && List.of(args).contains("--json")) {
      output.useJson(name.equals("run") ? "stages" : "tables");
    }
    int code = 1;
    try {
      code =
          command
              // An argument's value may begin with @.
              .setExpandAtFiles(false)
              .setCaseInsensitiveEnumValuesAllowed(true)
              .setOut(output.out())
              .setErr(output.err())
              .setParameterExceptionHandler(this::reportUsage)
              .setExecutionExceptionHandler(this::report)
              .execute(args);
      return code;
    } finally {
      if (code == 0 || !Cleanup.isInterrupted()) {
        output.finish(code == 0 ? "succeeded" : "failed");
      }
    }
  }

  /** Has only the command of this name, if there is one: describing the others takes time. */
  CommandLine commandLine(String name) {
    CommandLine root = new CommandLine(this);
    boolean isKnown = COMMANDS.stream().anyMatch(command -> command.getKey().equals(name));
    for (Map.Entry<String, Class<?>> command : COMMANDS) {
      if (!isKnown || command.getKey().equals(name)) {
        // Only this constructor applies model transformers.
        root.addSubcommand(new CommandLine(command.getValue()));
      }
    }
    return root;
  }

  CommandOutput output() {
    return output;
  }

  private int reportUsage(ParameterException failure, String[] args) {
    output.failed(SafeErrors.usageMessage(failure, args));
    return SafeErrors.reportUsage(failure, args);
  }

  private int report(Exception failure, CommandLine command, CommandLine.ParseResult parsed)
      throws Exception {
    if (Cleanup.isInterrupted()) {
      // Whatever broke was being shut down.
      return 1;
    }
    boolean isWorded = failure instanceof CliException || failure instanceof FaultException;
    String message =
        SafeErrors.withoutSecrets(
            isWorded
                ? new FlagSpelling(command.getCommandSpec()).message(failure)
                : failure.toString(),
            parsed.originalArgs());
    output.failed(message);
    if (!isWorded && !(failure instanceof IOException || failure instanceof UncheckedIOException)) {
      throw failure;
    }
    output.err().println("Error: " + message);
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
