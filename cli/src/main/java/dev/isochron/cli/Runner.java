package dev.isochron.cli;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.Cleanup;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.cdap.EmbeddedCdap;
import dev.isochron.cli.cdap.Home;
import dev.isochron.cli.cdap.Installation;
import dev.isochron.cli.cdap.Installer;
import dev.isochron.cli.pipeline.Pipeline;
import dev.isochron.cli.pipeline.PipelineRun;
import dev.isochron.cli.pipeline.PropertyCheck;
import dev.isochron.cli.pipeline.RunArguments;
import dev.isochron.cli.pipeline.RunReport;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** Runs pipelines on one CDAP for a command, and tells the user how it went. */
final class Runner implements AutoCloseable {
  private final Cleanup cleanup = new Cleanup();
  private final Home home;
  private final PrintWriter out;
  private final PrintWriter err;
  @Nullable private Path embeddedLog;

  Runner(Home home, PrintWriter out, PrintWriter err) {
    this.home = home;
    this.out = out;
    this.err = err;
  }

  /**
   * Starts the embedded CDAP, with our plugins and the drivers, until this runner closes. Port 0 is
   * any.
   */
  EmbeddedCdap startEmbedded(List<String> jvmOptions, int port) throws IOException {
    Installation installation = Installation.current();
    EmbeddedCdap embedded = EmbeddedCdap.launch(installation, home, jvmOptions, port);
    cleanup.add(embedded::close);
    embeddedLog = embedded.log();
    err.println("Starting CDAP...");
    CdapClient cdap = embedded.awaitReady();
    Installer.equip(cdap, installation);
    RunArguments.deleteLeftovers(cdap);
    return embedded;
  }

  /** The home's sandbox if that is up, or else a CDAP for this runner alone. */
  CdapClient embedded() throws IOException {
    Optional<CdapClient> sandbox = home.sandbox().map(CdapClient::new);
    if (sandbox.isEmpty()) {
      return startEmbedded(List.of(), 0).client();
    }
    err.println("Using the sandbox at " + sandbox.get().base() + ".");
    // The plugins may have been rebuilt since it started.
    Installer.equip(sandbox.get(), Installation.current());
    return sandbox.get();
  }

  /** Returns only if the run completed. */
  void run(CdapClient cdap, Pipeline pipeline, RunArguments arguments) throws IOException {
    try {
      err.println("Running " + pipeline.name() + "...");
      PropertyCheck.run(cdap, pipeline, err::println);
      PipelineRun.deploy(cdap, pipeline, err::println);
      PipelineRun run = PipelineRun.start(cdap, pipeline, arguments, cleanup);
      RunReport report = new RunReport(run, err, isOnTerminal());
      report.follow();
      Optional<String> failure = report.conclude();
      if (failure.isPresent()) {
        throw new CliException(failure.get() + saveRemoteLog(run));
      }
      report.summarize(out);
    } catch (CliException e) {
      throw embeddedLog == null ? e : new CliException(e.getMessage() + fullLog(embeddedLog), e);
    }
  }

  @SuppressWarnings("SystemConsoleNull") // the launcher insists on Java 17
  private static boolean isOnTerminal() {
    return System.console() != null;
  }

  private String saveRemoteLog(PipelineRun run) throws IOException {
    return embeddedLog != null ? "" : fullLog(Files.writeString(home.newLog(), run.log()));
  }

  private static String fullLog(Path log) {
    return "\nThe full log is " + log;
  }

  @Override
  public void close() {
    cleanup.close();
  }
}
