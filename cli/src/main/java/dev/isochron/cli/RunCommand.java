package dev.isochron.cli;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.cdap.HiveDriver;
import dev.isochron.cli.cdap.Installation;
import dev.isochron.cli.cdap.Installer;
import dev.isochron.cli.pipeline.Pipeline;
import dev.isochron.cli.pipeline.PipelineFile;
import dev.isochron.cli.pipeline.RunArguments;
import dev.isochron.cli.pipeline.Stage;
import dev.isochron.cli.report.CommandOutput;
import dev.isochron.cli.report.ResultEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import javax.annotation.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** {@code isochron run}. */
@Command(name = "run", description = "Runs a pipeline as Studio exports it.", sortOptions = false)
final class RunCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "PIPELINE.json",
      description = "The pipeline. Stages saved for the stock plugins run on ours.")
  private Path file;

  @Option(names = "--arg", paramLabel = "NAME=VALUE", description = "A runtime argument.")
  private List<String> arguments = new ArrayList<>();

  @Option(
      names = "--arg-env",
      paramLabel = "NAME=VARIABLE",
      description = "A secret runtime argument, taken from an environment variable.")
  private List<String> secrets = new ArrayList<>();

  @Option(
      names = "--cdap",
      paramLabel = "URL",
      description = "Use this CDAP, installing nothing on it, rather than the embedded one.")
  @Nullable
  private String server;

  @Mixin private ServerOptions serverOptions = new ServerOptions();

  @Option(names = "--print", description = "Print the pipeline pointed at our artifacts, and stop.")
  private boolean print;

  @Option(
      names = "--json",
      description = "Print the result as one JSON object, and all else on standard error.")
  private boolean printsJson;

  @ParentCommand private Main main;

  @Mixin private HomeOption home = new HomeOption();

  @Override
  public Integer call() throws IOException {
    CommandLine command = spec.commandLine();
    CommandOutput output = main.output();
    if (printsJson) {
      output.useJson("stages");
    }
    if (printsJson && print) {
      throw new ParameterException(
          command, "--print and --json both need standard output. Keep one.");
    }
    Pipeline pipeline = PipelineFile.read(file);
    pipeline.useOurArtifacts(Installation.version());
    if (print) {
      command.getOut().println(pipeline.toJson());
      return 0;
    }

    RunArguments runArguments = runArguments();
    if (server == null && serverOptions.isAnyGiven()) {
      throw new ParameterException(command, "--namespace and --ca-cert go with --cdap.");
    }
    CdapClient remote = server == null ? null : serverOptions.connect(server, home, command);
    try (Runner runner = new Runner(home.open(), output.out(), output.err())) {
      CdapClient cdap = remote == null ? embeddedFor(pipeline, runArguments, runner) : remote;
      // CDAP has no status for a stage, so each has that of the run.
      pipeline.stages().forEach(stage -> output.entry(stage.name()).status("failed"));
      Map<String, Map<String, Long>> counts = runner.run(cdap, pipeline, runArguments);
      for (Stage stage : pipeline.stages()) {
        ResultEntry entry = output.entry(stage.name()).status("completed");
        counts.getOrDefault(stage.name(), Map.of()).forEach(entry::count);
      }
    }
    return 0;
  }

  private CdapClient embeddedFor(Pipeline pipeline, RunArguments runArguments, Runner runner)
      throws IOException {
    pipeline.useBundledDrivers(spec.commandLine().getErr()::println);
    CdapClient cdap = runner.embedded();
    if (pipeline.toJson().contains(HiveDriver.URL_PREFIX)
        || runArguments.mention(HiveDriver.URL_PREFIX)) {
      Installer.addHiveDriver(cdap, Installation.current(), line -> {});
    }
    return cdap;
  }

  private RunArguments runArguments() {
    RunArguments all = new RunArguments();
    pairs("--arg", arguments).forEach(all::add);
    for (Map.Entry<String, String> secret : pairs("--arg-env", secrets).entrySet()) {
      String name = secret.getKey();
      String value = System.getenv(secret.getValue());
      if (value == null) {
        // Not quoted: a slip of the shell puts the secret itself there.
        throw new CliException(
            "The environment variable that --arg-env names for '" + name + "' is not set.");
      }
      all.addSecret(name, value);
    }
    return all;
  }

  private Map<String, String> pairs(String option, List<String> texts) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String text : texts) {
      int equals = text.indexOf('=');
      if (equals < 1) {
        throw new ParameterException(spec.commandLine(), option + " needs a name and an = sign.");
      }
      pairs.put(text.substring(0, equals), text.substring(equals + 1));
    }
    return pairs;
  }
}
