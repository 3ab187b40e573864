package dev.isochron.cli;

import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.cdap.EmbeddedCdap;
import dev.isochron.cli.cdap.Home;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code isochron sandbox}. */
@Command(
    name = "sandbox",
    description = "Keeps the embedded CDAP up, so that runs need not wait for it to start.",
    sortOptions = false)
final class SandboxCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The loopback port of CDAP's API. Default: a free one")
  private int port;

  @Mixin private HomeOption home = new HomeOption();

  @Override
  public Integer call() throws IOException {
    if (port < 0 || port > 65_535) {
      throw new ParameterException(spec.commandLine(), "--port takes a number up to 65535.");
    }
    PrintWriter out = spec.commandLine().getOut();
    Home folder = home.open();
    try (Runner runner = new Runner(folder, out, spec.commandLine().getErr())) {
      EmbeddedCdap cdap = runner.startEmbedded(List.of(), port);
      folder.announceSandbox(cdap.client().base());
      out.printf(
          "CDAP is up at %s. Its token is in %s, and its log is %s%n",
          cdap.client().base(), folder.tokenFile(), cdap.log());
      out.println("'isochron run' with the same home now uses it. Ctrl-C stops it.");
      cdap.process().onExit().join();
      throw new CliException("CDAP stopped. Its log is " + cdap.log());
    }
  }
}
