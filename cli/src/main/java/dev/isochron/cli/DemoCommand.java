package dev.isochron.cli;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.cdap.Home;
import dev.isochron.cli.cdap.HomeLock;
import dev.isochron.cli.explore.Explorer;
import dev.isochron.cli.explore.RowFormat;
import dev.isochron.cli.pipeline.RunArguments;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code isochron demo}. */
@Command(
    name = "demo",
    description =
        "Copies awkward dates and times to a table and to Parquet, through a real pipeline.")
final class DemoCommand implements Callable<Integer> {
  private static final String ZONE = "America/Sao_Paulo";

  private static final String QUERY =
      "SELECT year, on_date, at_time, wall_clock, instant FROM isochron_demo ORDER BY id";

  @Spec private CommandSpec spec;
  @Mixin private HomeOption home = new HomeOption();

  @Override
  @SuppressWarnings("try") // the lock is only held
  public Integer call() throws IOException, SQLException {
    PrintWriter out = spec.commandLine().getOut();
    Home folder = home.open();
    PrintWriter err = spec.commandLine().getErr();
    try (HomeLock turn = folder.awaitTurn("demo");
        Runner runner = new Runner(folder, out, err)) {
      CdapClient cdap = runner.embedded(List.of("-Duser.timezone=" + ZONE));
      out.println(
          "Copying an H2 table with CDAP in "
              + (runner.started(cdap)
                  ? ZONE + ", a zone with daylight saving."
                  : "the sandbox's time zone."));
      DemoTables tables = new DemoTables(folder.subfolder("demo"));
      tables.create();
      runner.run(cdap, tables.pipeline(), new RunArguments().add("url", tables.url()));
      report(tables.compare(), out);
      out.printf(
          "%nThe same run wrote Parquet files, partitioned by year:%n%nisochron explore \"%s\"%n%n",
          QUERY);
      Explorer.ofEmbedded(() -> cdap, out, err).query(QUERY, RowFormat.TABLE);
    }
    return 0;
  }

  private static void report(List<DemoTables.Comparison> values, PrintWriter out) {
    String format = "%-37s %-29s %-29s %s%n";
    out.println();
    out.printf(format, "", "source", "target", "");
    for (DemoTables.Comparison value : values) {
      out.printf(
          format,
          value.what(),
          value.source(),
          value.target(),
          value.isSame() ? "same" : "DIFFERS");
    }
    long different = values.stream().filter(value -> !value.isSame()).count();
    if (different > 0) {
      throw new CliException(different + " of " + values.size() + " values changed on the way.");
    }
    out.printf("%nAll %d values arrived exactly.%n", values.size());
  }
}
