package dev.isochron.it.cli;

import static dev.isochron.it.pipelines.TestStage.sink;
import static dev.isochron.it.pipelines.TestStage.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.cli.cdap.Pause;
import dev.isochron.it.pipelines.InCdap;
import dev.isochron.it.pipelines.TestPipeline;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The CDAP that the CLI starts for itself. Every test here reopens the same home. */
@InCdap
class EmbeddedCdapIT {
  @TempDir private static Path folder;

  private final Server mysql = Product.MYSQL.server();
  private final Server postgres = Product.POSTGRESQL.server();

  private static Launcher start(Map<String, String> environment, String... arguments)
      throws IOException {
    List<String> all = new ArrayList<>(List.of(arguments));
    all.addAll(List.of("--home", "my home"));
    return new Launcher(folder, environment, all);
  }

  @Test
  void theDemoShowsSourceBesideTarget() throws Exception {
    assertThat(start(Map.of(), "demo").exits(0))
        .containsPattern("2018-11-04 00:15:00.000001 +2018-11-04 00:15:00.000001 +same")
        .contains("All 11 values arrived exactly.")
        .containsPattern("(?m)^2018 .* 2018-11-04T00:15:00.000001 ");
  }

  @Test
  void aSandboxRunsAPipelineThatWasSavedForTheStockPlugins() throws Exception {
    String from =
        mysql.table(
            "id INT, active TINYINT(1), created DATETIME(6), note TEXT",
            "1, 1, '2018-11-04 00:15:00.000001', ''",
            "5, 0, NULL, ''",
            "NULL, 0, NULL, ''");
    String to = postgres.table("id int, active boolean, created timestamp");
    String json = Files.readString(Path.of("src/test/resources/stock-export.json"));
    for (Server server : List.of(mysql, postgres)) {
      for (Map.Entry<String, String> property : server.stageProperties().entrySet()) {
        json =
            json.replace(
                "@" + server.product().id() + "." + property.getKey() + "@", property.getValue());
      }
    }
    Path stock = Files.writeString(folder.resolve("stock.json"), json);

    Launcher sandbox = start(Map.of(), "sandbox");
    assertThat(
            Pause.until(
                () ->
                    sandbox.output().contains("CDAP is up at http://127.0.0.1:")
                        || !sandbox.process().isAlive(),
                Duration.ofMinutes(3)))
        .as(sandbox::output)
        .isTrue();
    ProcessHandle cdap = sandbox.process().children().findFirst().orElseThrow();

    String output =
        start(
                Map.of("PW", mysql.password()),
                "run",
                stock.toString(),
                "--arg=from=" + from,
                "--arg=to=" + to,
                "--arg-env=pw=PW")
            .exits(0);

    assertThat(start(Map.of(), "demo").exits(1)).contains("Stop that sandbox");
    assertThat(cdap.isAlive()).isTrue();
    sandbox.process().toHandle().destroy();
    assertThat(sandbox.exits(143)).doesNotContain("Exception", "Error");
    assertThat(cdap.isAlive()).isFalse();

    try (Stream<Path> logs = Files.list(folder.resolve("my home/logs"))) {
      for (Path log : logs.toList()) {
        assertThat(Files.readAllLines(log))
            .isNotEmpty()
            .noneMatch(line -> line.contains(mysql.password()));
      }
    }
    assertThat(output)
        .doesNotContain("Starting CDAP")
        .contains(
            "Using the sandbox at",
            "uses the bundled driver 'mysql' for 'mysql8'",
            "Orders in: 3 read");
    assertThat(postgres.rows("SELECT id, active, created::text FROM " + to + " ORDER BY id"))
        .containsExactly("1|t|2018-11-04 00:15:00.000001", "5|f|null", "null|f|null");
  }

  @Test
  void holdsItsHomeListensOnLoopbackAndStopsOnASignal() throws Exception {
    String to = postgres.table("v int");
    String sleep = "SELECT 1 AS " + to + " FROM pg_sleep(20)";
    Path slow =
        TestPipeline.of(
                source("in", postgres)
                    .with("importQuery", "SELECT " + to + " AS v FROM (" + sleep + ") s"),
                sink("out", postgres, to))
            .saveIn(folder);
    Launcher first = start(Map.of(), "run", slow.toString());
    String sleeping = "pg_stat_activity WHERE wait_event = 'PgSleep' AND query LIKE '%" + to + "%'";
    assertThat(Pause.until(() -> postgres.count(sleeping) > 0, Duration.ofMinutes(3)))
        .as(first::output)
        .isTrue();
    ProcessHandle cdap = first.process().children().findFirst().orElseThrow();

    assertThat(start(Map.of(), "demo").exits(1)).contains("Another isochron is using");
    if (Files.exists(Path.of("/proc/net/tcp"))) {
      assertThat(listeningAddresses(cdap))
          .isNotEmpty()
          .allMatch(address -> address.endsWith("0100007F"));
    }

    // SIGTERM runs the same hook as Ctrl-C, and is not ignored in a background build.
    first.process().toHandle().destroy();

    assertThat(first.exits(143)).contains("Stopping").doesNotContain("Exception", "Error");
    assertThat(cdap.isAlive()).isFalse();
    assertThat(postgres.count(to)).isZero();
  }

  /** In the hex of Linux's socket tables. */
  private static List<String> listeningAddresses(ProcessHandle process) throws IOException {
    Set<String> open = new HashSet<>();
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + process.pid() + "/fd"))) {
      for (Path descriptor : descriptors.toList()) {
        try {
          open.add(Files.readSymbolicLink(descriptor).toString());
        } catch (NoSuchFileException closedMeanwhile) {
          continue;
        }
      }
    }
    List<String> sockets = new ArrayList<>();
    for (Path table : List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"))) {
      sockets.addAll(Files.exists(table) ? Files.readAllLines(table) : List.of());
    }
    return sockets.stream()
        .map(line -> line.trim().split(" +"))
        .filter(fields -> fields[3].equals("0A") && open.contains("socket:[" + fields[9] + "]"))
        .map(fields -> fields[1].split(":")[0])
        .toList();
  }
}
