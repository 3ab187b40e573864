package dev.isochron.cli;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.cdap.Home;
import dev.isochron.cli.cdap.HomeLock;
import dev.isochron.cli.cdap.Installation;
import dev.isochron.cli.explore.Explorer;
import dev.isochron.cli.explore.RowFormat;
import dev.isochron.cli.pipeline.Pipeline;
import dev.isochron.cli.pipeline.PipelineFile;
import dev.isochron.cli.pipeline.RunArguments;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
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

  private static final String BOTH_TABLES =
      """
      SELECT s.what,
        CONCAT_WS(' ', s.on_date, s.at_time, s.wall_clock, s.instant),
        CONCAT_WS(' ', t.on_date, t.at_time, t.wall_clock, t.instant)
      FROM source s LEFT JOIN target t ON t.id = s.id ORDER BY s.id
      """;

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
      String url = "jdbc:h2:file:" + folder.subfolder("demo").resolve("demo");
      try (Connection connection = DriverManager.getConnection(url);
          Statement statement = connection.createStatement()) {
        statement.execute(resource("demo.sql"));
      }
      Pipeline pipeline = PipelineFile.of("demo", resource("demo.json"));
      pipeline.useOurArtifacts(Installation.version());
      runner.run(cdap, pipeline, new RunArguments().add("url", url));
      compare(url, out);
      out.printf(
          "%nThe same run wrote Parquet files, partitioned by year:%n%nisochron explore \"%s\"%n%n",
          QUERY);
      Explorer.ofEmbedded(() -> cdap, out, err).query(QUERY, RowFormat.TABLE);
    }
    return 0;
  }

  /** Reads both tables back with plain SQL, and none of the code that made the copy. */
  private static void compare(String url, PrintWriter out) throws SQLException {
    String format = "%-37s %-29s %-29s %s%n";
    out.println();
    out.printf(format, "", "source", "target", "");
    int values = 0;
    int different = 0;
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(BOTH_TABLES)) {
      for (; row.next(); values++) {
        String source = row.getString(2);
        String target = row.getString(3);
        boolean isSame = source.equals(target);
        different += isSame ? 0 : 1;
        out.printf(format, row.getString(1), source, target, isSame ? "same" : "DIFFERS");
      }
    }
    if (different > 0) {
      throw new CliException(different + " of " + values + " values changed on the way.");
    }
    out.printf("%nAll %d values arrived exactly.%n", values);
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = DemoCommand.class.getResourceAsStream(name)) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
