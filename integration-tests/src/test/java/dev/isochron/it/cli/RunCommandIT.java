package dev.isochron.it.cli;

import static dev.isochron.it.pipelines.TestStage.sink;
import static dev.isochron.it.pipelines.TestStage.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.Pause;
import dev.isochron.it.pipelines.InCdap;
import dev.isochron.it.pipelines.SharedCdap;
import dev.isochron.it.pipelines.TestPipeline;
import dev.isochron.it.pipelines.TestStage;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code isochron run --cdap}, against the shared CDAP. */
@InCdap
class RunCommandIT {
  private final TestServer mysql = Product.MYSQL.server();
  private final TestServer postgres = Product.POSTGRESQL.server();
  @TempDir private Path folder;

  private Launcher run(Path pipeline, Map<String, String> environment, List<String> options)
      throws IOException {
    List<String> arguments = new ArrayList<>(List.of("run", pipeline.toString(), "--home", "home"));
    arguments.addAll(List.of("--cdap", SharedCdap.get().client().base().toString()));
    arguments.addAll(options);
    Map<String, String> withToken = new HashMap<>(environment);
    withToken.put(
        "CDAP_AUTH_TOKEN", Files.readString(SharedCdap.get().home().resolve("cdap/token")));
    return new Launcher(folder, withToken, arguments);
  }

  private String runExample(String name, String mysqlTable, String postgresTable, String... more)
      throws Exception {
    List<String> options = new ArrayList<>(List.of(more));
    Map<String, String> environment = new HashMap<>();
    for (TestServer server : List.of(mysql, postgres)) {
      String id = server.product().id();
      for (String property : List.of("host", "port", "database", "user")) {
        options.add("--arg=" + id + "." + property + "=" + server.stageProperties().get(property));
      }
      options.add("--arg=" + id + ".table=" + (server == mysql ? mysqlTable : postgresTable));
      options.add("--arg-env=" + id + ".password=" + server.product());
      environment.put(server.product().toString(), server.password());
    }
    return run(Launcher.ROOT.resolve("examples/" + name + ".json"), environment, options).exits(0);
  }

  @Test
  void theExamplesCopyThereAndBack() throws Exception {
    String columns = "id INT PRIMARY KEY, at TIMESTAMP(6), clock DATETIME(6), t TIME(6)";
    String values =
        "1, '2018-02-18 02:20:00.000001', '2018-11-04 00:15:00.500000', '10:11:12.345678'";
    String from = mysql.table(columns, values);
    String between = postgres.table("id int, at timestamptz, clock timestamp, t time");
    String back = mysql.table(columns);

    assertThat(runExample("mysql-to-postgresql", from, between))
        .contains(
            "rows/s", "Completed mysql-to-postgresql", "mysql: 1 read", "postgresql: 1 written");
    runExample("postgresql-to-mysql", back, between);

    assertThat(postgres.rows("SELECT p::text FROM " + between + " p"))
        .containsExactly(
            "(1,\"2018-02-18 02:20:00.000001+00\",\"2018-11-04 00:15:00.5\",10:11:12.345678)");
    assertThat(mysql.count(from + " NATURAL JOIN " + back)).isEqualTo(1);
    assertThat(SharedCdap.get().client().get(CdapClient.NAMESPACE + "securekeys").json()).isEmpty();
  }

  @Test
  void theCsvExampleCreatesItsTableAndLoadsItExactly() throws Exception {
    String table = postgres.nameToDrop();

    assertThat(
            runExample(
                "csv-to-postgresql",
                "unused",
                table,
                "--arg=file.path=" + Launcher.ROOT.resolve("examples/orders.csv")))
        .contains("file: 3 read", "postgresql: 3 written");

    assertThat(
            postgres.rows(
                "SELECT format_type(atttypid, atttypmod) FROM pg_attribute WHERE attnum > 0 AND attrelid = '"
                    + table
                    + "'::regclass ORDER BY attnum"))
        .containsExactly("bigint", "text", "numeric(10,2)", "date", "timestamp(6) with time zone");
    assertThat(
            postgres.rows(
                "SELECT (id, customer, total, due, created AT TIME ZONE 'UTC')::text FROM "
                    + table
                    + " ORDER BY id"))
        .containsExactly(
            "(1,\"Café Zürich\",1234.50,2024-03-25,\"2024-03-10 14:30:05.123456\")",
            "(2,\"Bolts, Nuts & Co\",-0.07,2024-04-03,\"1969-12-31 23:59:59.999999\")",
            "(3,\"The \"\"Corner\"\" Shop\",,2024-12-01,\"2024-11-03 06:30:00\")");
  }

  @Test
  void noPasswordReachesALogOrAnError() throws Exception {
    String from = mysql.table("id INT PRIMARY KEY, d DATE", "1, '0000-00-00'");
    String to = postgres.table("id int, d date");
    String encoded = URLEncoder.encode(postgres.password(), StandardCharsets.UTF_8);
    TestStage source = source("in", mysql).with("tableName", from);
    Path pipeline =
        TestPipeline.of(source, sink("fromEnvironment", postgres, to).with("password", "${secret}"))
            .and(
                source,
                sink("inArguments", postgres, to)
                    .with("password", "")
                    .with("connectionArguments", "password=" + postgres.password()))
            .and(
                source,
                sink("inUrl", postgres, to)
                    .byUrl(postgres)
                    .with("password", "")
                    .with(
                        "connectionString",
                        postgres.url().split("\\?")[0] + "?password=" + encoded))
            .saveIn(folder);

    String output =
        run(pipeline, Map.of("SECRET", postgres.password()), List.of("--arg-env", "secret=SECRET"))
            .exits(1);

    assertThat(output).contains("Error: Stage 'in': Table", "'0000-00-00'", "The full log is ");
    String savedLog =
        Files.readString(Path.of(output.replaceFirst("(?s).*The full log is ", "").strip()));
    assertThat(savedLog).contains("'0000-00-00'");
    List<String> texts = new ArrayList<>(List.of(output, savedLog));
    try (Stream<Path> files = Files.walk(SharedCdap.get().home())) {
      for (Path log :
          files.filter(f -> Files.isRegularFile(f) && f.toString().contains("/logs/")).toList()) {
        texts.add(Files.readString(log, StandardCharsets.ISO_8859_1));
      }
    }
    // A job's configuration holds the password in Base64, which hides it from a search only.
    texts.add(SharedCdap.get().client().get(CdapClient.NAMESPACE + "data/datasets").body());
    assertThat(texts).hasSizeGreaterThan(4);
    for (String secret : List.of(mysql.password(), postgres.password(), "dev.isochron.job")) {
      assertThat(texts.stream().flatMap(String::lines).filter(line -> line.contains(secret)))
          .isEmpty();
    }
  }

  @Test
  void namesEveryMissingPluginDriverAndConnection() throws Exception {
    Path pipeline =
        TestPipeline.of(
                source("in", mysql).with("connection", "${conn(my shop)}"),
                TestStage.of("tidy", "transform", "Wrangler"),
                sink("out", postgres, "t").with("jdbcPluginName", "pg-9"))
            .saveIn(folder);

    assertThat(run(pipeline, Map.of(), List.of()).exits(1))
        .contains("connection 'my shop'", "transform plugin 'Wrangler'", "jdbc plugin 'pg-9'");
  }

  @Test
  void aMisspeltPropertyStopsTheRunAndTheNearestIsSuggested() throws Exception {
    String to = postgres.table("v int", "1");
    Path pipeline =
        TestPipeline.of(
                source("in", mysql).with("importQuery", "SELECT 1 AS v"),
                sink("out", postgres, to).with("writemode", "replace"))
            .saveIn(folder);

    assertThat(run(pipeline, Map.of(), List.of()).exits(1))
        .contains("Stage 'out' has no property 'writemode'. The nearest is 'writeMode'.");
    assertThat(postgres.count(to)).isEqualTo(1);
  }

  @Test
  void eachWarningIsShownOnceDuringTheRunAndAFailedPostActionFailsTheCommand() throws Exception {
    String from = postgres.table("id int PRIMARY KEY, v numeric(3,2)", "1, 1.25", "2, 2.25");
    String to = postgres.table("id int, v numeric(2,1)");
    String lock = "hashtext('" + to + "')";
    Path pipeline =
        TestPipeline.of(
                source("in", postgres).with("tableName", from).with("numSplits", "2"),
                sink("out", postgres, to).with("onPrecisionLoss", "truncate"))
            .then(
                TestStage.postAction(
                    "after",
                    postgres,
                    "SELECT pg_advisory_xact_lock(%s); DELETE FROM nowhere".formatted(lock)))
            .saveIn(folder);

    // The run cannot end while the lock is held.
    postgres.execute("SELECT pg_advisory_lock(" + lock + ")");
    // Secrets that are words of the warning, and of what CDAP logs of a run's end.
    Launcher run =
        run(
            pipeline,
            Map.of("A", "metric", "B", "succeeded", "C", "running"),
            List.of("--arg-env=a=A", "--arg-env=b=B", "--arg-env=c=C"));
    boolean hasWarned = Pause.until(() -> run.output().contains("Warning"), Duration.ofMinutes(2));
    postgres.execute("SELECT pg_advisory_unlock(" + lock + ")");
    String output = run.exits(1);

    assertThat(hasWarned).as(output).isTrue();

    assertThat(output.lines().filter(line -> line.startsWith("Warning")))
        .singleElement()
        .asString()
        .contains("Dropping digits in column 'v'", "***")
        .doesNotContain("metric");
    assertThat(output)
        .contains("the post-action 'after' failed", "nowhere")
        .doesNotContain("Exception");
    assertThat(postgres.rows("SELECT v FROM " + to + " ORDER BY id")).containsExactly("1.2", "2.2");
  }

  @Test
  void anInvalidStageOrAMissingArgumentIsExplainedInASentence() throws Exception {
    TestStage source = source("in", mysql).with("importQuery", "SELECT 1 AS v");
    Path invalid = TestPipeline.of(source, sink("out", postgres, "nowhere")).saveIn(folder);
    Path macro = TestPipeline.of(source, sink("out", postgres, "${table}")).saveIn(folder);

    assertThat(run(invalid, Map.of(), List.of()).exits(1))
        .contains("'out'", "There is no table 'nowhere'")
        .doesNotContain("Exception");
    assertThat(run(macro, Map.of(), List.of("--arg", "table=nowhere")).exits(1))
        .contains("'out'", "There is no table 'nowhere'")
        .doesNotContain("Exception");
    assertThat(run(macro, Map.of(), List.of()).exits(1))
        .contains("Argument 'table' is not defined")
        .doesNotContain("Exception");
  }

  @Test
  void printShowsAStockPipelinePointedAtOurArtifacts() throws Exception {
    String stock = Path.of("src/test/resources/stock-export.json").toAbsolutePath().toString();

    String output = new Launcher(folder, Map.of(), List.of("run", stock, "--print")).exits(0);

    assertThat(CdapClient.JSON.readTree(output).at("/config/stages"))
        .extracting(stage -> stage.at("/plugin/artifact/name").asText())
        .containsExactly("isochron-mysql-plugin", "core-plugins", "isochron-postgresql-plugin");
  }

  @Test
  void badUsageIsRefusedBeforeCdapStarts() throws Exception {
    Path example = Launcher.ROOT.resolve("examples/mysql-to-postgresql.json");

    assertThat(run(example, Map.of(), List.of("--arg-env", "a=NOT_SET_ANYWHERE")).exits(1))
        .contains("for 'a' is not set");
    assertThat(run(example, Map.of(), List.of("--arg", "a")).exits(2)).contains("an = sign");
    assertThat(run(folder.resolve("absent.json"), Map.of(), List.of()).exits(1))
        .contains("no readable file");
  }
}
