package dev.isochron.it.cli;

import static dev.isochron.it.cli.Launcher.execute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.cli.cdap.Pause;
import dev.isochron.cli.copy.StageSettings;
import dev.isochron.cli.pipeline.PropertyList;
import dev.isochron.it.pipelines.InCdap;
import dev.isochron.it.pipelines.SharedCdap;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code isochron copy} from MySQL to PostgreSQL, and to a file set. */
@InCdap
class CopyCommandIT {
  private final TestServer mysql = Product.MYSQL.server();
  private final TestServer postgres = Product.POSTGRESQL.server();
  @TempDir private Path folder;

  private List<String> fromMysql() {
    return List.of(
        "copy", "--from", mysql.url(), "--from-user", mysql.user(), "--from-password-env", "MY");
  }

  private List<String> toPostgres() {
    return List.of("--to", postgres.url(), "--to-user", postgres.user(), "--to-password-env", "PG");
  }

  private Launcher launch(List<String> start, List<String> target, String... more)
      throws IOException {
    List<String> arguments = new ArrayList<>(start);
    arguments.addAll(target);
    arguments.addAll(List.of(more));
    arguments.addAll(List.of("--home", SharedCdap.get().home().toString()));
    return new Launcher(
        folder, Map.of("MY", mysql.password(), "PG", postgres.password()), arguments);
  }

  private Launcher copy(String... more) throws IOException {
    return launch(fromMysql(), toPostgres(), more);
  }

  @Test
  void createsAllTheTablesOfAPatternOrNoneUnlessToldToGoOnPastOneThatFails() throws Exception {
    String stem = mysql.newName();
    mysql.tableNamed(stem + "_bad", "id INT PRIMARY KEY, on_day DATE", "7, '0000-00-00'");
    mysql.tableNamed(
        stem + "_good",
        "code VARCHAR(8), id INT UNSIGNED, Clock DATETIME(3) NOT NULL, instant TIMESTAMP(6) NULL, amount DECIMAL(9,2), PRIMARY KEY (id, code)",
        "'é😀', 4000000000, '2018-11-04 00:30:00.123', '2018-11-04 00:30:00.000001', 1.50");

    assertThat(copy("--table", stem + "_*").exits(1)).contains("column 'on_day', row id='7'");
    assertThat(postgres.rows("SELECT to_regclass('" + stem + "_good')")).containsExactly("null");

    String output = copy("--table", stem + "_*", "--verify", "--table-by-table").exits(1);

    assertThat(output)
        .contains(
            "column 'on_day', row id='7'",
            "Use --set source.onInvalidValue=null",
            "Equal: 1 row.",
            "1 of 2 tables failed")
        .doesNotContain(mysql.password());
    assertThat(
            postgres.rows(
                "SELECT attname, format_type(atttypid, atttypmod), attnotnull FROM pg_attribute WHERE attnum > 0 AND attrelid = '"
                    + stem
                    + "_good'::regclass ORDER BY attnum"))
        .containsExactly(
            "code|character varying(8)|t",
            "id|bigint|t",
            "Clock|timestamp(3) without time zone|t",
            "instant|timestamp(6) with time zone|f",
            "amount|numeric(9,2)|f");
    assertThat(
            postgres.rows(
                "SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE contype = 'p' AND conrelid = '"
                    + stem
                    + "_good'::regclass"))
        .containsExactly("PRIMARY KEY (id, code)");
    assertThat(postgres.rows("SELECT t::text FROM " + stem + "_good t"))
        .containsExactly(
            "(é😀,4000000000,\"2018-11-04 00:30:00.123\",\"2018-11-04 00:30:00.000001+00\",1.50)");
    assertThat(postgres.rows("SELECT to_regclass('" + stem + "_bad')")).containsExactly("null");
    postgres.execute("DROP TABLE " + stem + "_good");
  }

  @Test
  void anIncrementalCopyGoesOnAndStartsOverForANewTarget() throws Exception {
    String source =
        mysql.table("id INT PRIMARY KEY, version INT, v TEXT", "1, 1, 'a'", "2, 2, 'b'");
    String target = postgres.nameToDrop();
    String[] options = {
      "--table",
      source,
      "--to-table",
      target,
      "--upsert",
      "--incremental",
      "version",
      "--lookback",
      "0"
    };
    copy(options).exits(0);
    mysql.execute("UPDATE " + source + " SET v = 'changed', version = 3 WHERE id = 1");
    postgres.execute("UPDATE " + target + " SET v = 'not sent again'");
    copy(options).exits(0);
    assertThat(postgres.rows("SELECT id, v FROM " + target + " ORDER BY id"))
        .containsExactly("1|changed", "2|not sent again");

    postgres.execute("DROP TABLE " + target);
    copy(options).exits(0);
    assertThat(postgres.rows("SELECT id, v FROM " + target + " ORDER BY id"))
        .containsExactly("1|changed", "2|b");
  }

  private List<String> fromPostgres() {
    return List.of(
        "copy",
        "--from",
        postgres.url(),
        "--from-user",
        postgres.user(),
        "--from-password-env",
        "PG");
  }

  @Test
  void rowSecurityStopsACopyUnlessTheVisibleRowsAreAskedFor() throws Exception {
    SecuredTable source = SecuredTable.on(postgres);
    String target = postgres.table("id int PRIMARY KEY", "1", "2", "3");
    List<String> options =
        List.of(
            "copy",
            "--from",
            source.url(),
            "--table",
            source.name(),
            "--to-table",
            target,
            "--replace",
            "--verify");

    assertThat(launch(options, toPostgres()).exits(1))
        .contains("hidden from this user", "--set source.onHiddenData=");
    assertThat(postgres.count(target)).isEqualTo(3);

    assertThat(launch(options, toPostgres(), "--set", "source.onHiddenData=read").exits(0))
        .contains("The visible data matches: 1 row.")
        .doesNotContain("Equal");
    assertThat(postgres.rows("SELECT id FROM " + target)).containsExactly("1");
  }

  @Test
  void aTableAndOneThatInheritsFromItEachGetTheirOwnRows() throws Exception {
    String from = postgres.newSchema();
    String to = postgres.newSchema();
    for (String schema : List.of(from, to)) {
      postgres.execute(
          "CREATE TABLE %1$s.veh (id int); CREATE TABLE %1$s.veh_truck () INHERITS (%1$s.veh)"
              .formatted(schema));
    }
    postgres.execute(
        "INSERT INTO %1$s.veh VALUES (1); INSERT INTO %1$s.veh_truck VALUES (2)".formatted(from));
    List<String> options =
        List.of(
            "--to",
            postgres.urlWithAccount() + "&currentSchema=" + to,
            "--table",
            from + ".veh*",
            "--verify");

    assertThat(launch(fromPostgres(), options).exits(0).lines())
        .filteredOn("Equal: 1 row."::equals)
        .hasSize(2);
    assertThat(postgres.rows("SELECT id, tableoid::regclass FROM " + to + ".veh ORDER BY id"))
        .containsExactly("1|" + to + ".veh", "2|" + to + ".veh_truck");

    postgres.execute("CREATE TABLE %1$s.car () INHERITS (%1$s.veh)".formatted(from));
    assertThat(launch(fromPostgres(), options).exits(1))
        .contains(from + ".car", "ONLY", "Nothing was changed");
    assertThat(
            execute(
                0,
                "copy",
                "--print",
                "--replace",
                "--from",
                postgres.urlWithAccount(),
                "--table",
                "ONLY " + from + ".veh",
                "--to-table",
                "ONLY " + to + ".veh"))
        .contains("ONLY \\\"" + from, "ONLY \\\"" + to);
  }

  @Test
  void aPrintedPipelineHoldsNoSecretAndRunsByItself() throws Exception {
    String source = mysql.table("id INT PRIMARY KEY, v VARCHAR(5)", "1, 'a'");
    String target = postgres.nameToDrop();
    String output =
        copy(
                "--table",
                source,
                "--to-table",
                target,
                "--replace",
                "--partition-by",
                "bucket(2, id)",
                "--set",
                "target.batchSize=7",
                "--print")
            .exits(0);
    assertThat(output)
        .doesNotContain(mysql.password())
        .contains("--arg-env from.password=VARIABLE", "\"batchSize\" : \"7\"");
    assertThat(postgres.rows("SELECT to_regclass('" + target + "')")).containsExactly("null");

    Path file =
        Files.writeString(
            folder.resolve("copy.json"), output.substring(0, output.lastIndexOf('}') + 1));
    for (int run = 0; run < 2; run++) {
      launch(
              List.of("run", file.toString()),
              List.of("--arg-env", "from.password=MY", "--arg-env", "to.password=PG"))
          .exits(0);
      assertThat(postgres.rows("SELECT id, v, pg_typeof(v) FROM " + target))
          .containsExactly("1|a|character varying");
    }
  }

  @Test
  void copiesToAFileSet() throws Exception {
    String source = mysql.table("id INT, clock DATETIME(6)", "1, '2018-11-04 00:30:00.000001'");
    launch(
            fromMysql(),
            List.of("--to", "dataset:" + source),
            "--table",
            source,
            "--partition-by",
            "day(clock)")
        .exits(0);
    assertThat(
            launch(
                    List.of("explore", "SELECT id, clock FROM " + source),
                    List.of("--format", "csv"))
                .exits(0))
        .contains("1,2018-11-04T00:30:00.000001");
  }

  /** These end before any CDAP starts. */
  @Test
  void aCopyThatCannotWorkChangesNothing() {
    String keyed = mysql.table("id INT PRIMARY KEY");
    String keyless = mysql.table("id INT");
    String macro = mysql.table("`${x}` INT");
    String to = "--to=" + postgres.urlWithAccount();
    Map<List<String>, String> refused =
        Map.of(
            List.of(to, "--table", keyed, "--table", keyless, "--upsert"),
                "no primary key to upsert by",
            List.of(to, "--table", keyed, "--table", "absent"), "There is no table 'absent'",
            List.of(to, "--table", "absent*"), "No table matches",
            List.of(to, "--table", keyed, "--table", macro, "--print"), "for a macro",
            List.of(to, "--table", keyed, "--incremental", "absent"), "matches no single column",
            List.of(to, "--table", keyed, "--table", keyless, "--to-table", "one"),
                "names one table",
            List.of("--table", keyed, "--to-table", keyed, "--replace"), "onto itself");
    refused.forEach((arguments, error) -> assertThat(failure(1, arguments)).contains(error));
    assertThat(postgres.rows("SELECT to_regclass('" + keyed + "')")).containsExactly("null");

    assertThat(failure(2, List.of(to, "--table", keyed, "--replace", "--incremental", "id")))
        .contains("--replace with --incremental");
    assertThat(failure(2, List.of("--to", "dataset:d", "--table", keyed, "--upsert")))
        .contains("A dataset takes none of --upsert");
    assertThat(failure(2, List.of("--table", keyed))).contains("Say where to");
    assertThat(failure(2, List.of(to, "--table", keyed, "--lookback", "5")))
        .contains("--lookback goes with --incremental");
    assertThat(failure(2, List.of(to, "--table", keyed, "--set", "target.loadmode=direct")))
        .contains("The nearest is 'loadMode'");
  }

  @Test
  void aTargetThatCannotBeLoadedAtomicallyNeedsADirectLoadAskedFor() {
    String source = mysql.table("id INT");
    String target = mysql.create("TABLE", "(id INT) ENGINE=MyISAM");
    String copy =
        "copy --print --from %s --table %s --to-table %s"
            .formatted(mysql.urlWithAccount(), source, target);

    assertThat(execute(1, copy.split(" "))).contains("cannot be atomic", "--set target.loadMode=");
    assertThat(execute(0, (copy + " --set target.loadMode=direct").split(" ")))
        .contains("\"loadMode\" : \"direct\"");
  }

  @Test
  void anOffsetThatTheTargetWouldDropStopsTheCopyUnlessThatIsAllowed() {
    TestServer h2 = Product.H2.server();
    String columns = "id INT, v TIMESTAMP WITH TIME ZONE";
    String inUtc = h2.table(columns, "1, NULL", "2, '2020-01-01 00:00:00Z'");
    String abroad = h2.table(columns, "1, NULL", "2, '2020-01-01 05:45:00+05:45'");
    String from =
        "copy --print --from %s;USER=%s;PASSWORD=%s --table "
            .formatted(h2.url(), h2.user(), h2.password());
    String to = " --to " + postgres.urlWithAccount();

    for (String target :
        List.of(
            to,
            to + " --to-table " + postgres.table("id int, v timestamptz"),
            " --to dataset:d --partition-by day(v)")) {
      assertThat(execute(1, (from + abroad + target).split(" ")))
          .contains("2020-01-01T05:45+05:45", "whose offset the target cannot keep");
      execute(0, (from + abroad + target + " --on-precision-loss truncate").split(" "));
      execute(0, (from + inUtc + target).split(" "));
    }
    for (String target :
        List.of(
            to + " --to-table " + postgres.table("id int, v text"),
            " --to-table " + h2.newName(),
            " --to dataset:d")) {
      execute(0, (from + abroad + target).split(" "));
    }
  }

  private String failure(int code, List<String> arguments) {
    Stream<String> start =
        Stream.of("copy", "--from", mysql.urlWithAccount(), "--home", folder.toString());
    String output = execute(code, Stream.concat(start, arguments.stream()).toArray(String[]::new));
    assertThat(output).doesNotContain(mysql.password());
    return output;
  }

  @Test
  void setKnowsThePropertiesOfTheStagesForms() throws IOException {
    assertThat(StageSettings.DATABASE_SOURCE).isEqualTo(PropertyList.of("batchsource", "Database"));
    assertThat(StageSettings.DATABASE_SINK).isEqualTo(PropertyList.of("batchsink", "Database"));
  }

  @Test
  void ctrlCLeavesNoTableAndStillPrintsTheResult() throws Exception {
    String schema = postgres.newSchema();
    String endless = postgres.create("VIEW", "AS SELECT generate_series(1, 2000000000) AS id");
    String tables =
        "SELECT relname FROM pg_class WHERE relnamespace = '" + schema + "'::regnamespace";
    Launcher run =
        launch(
            fromPostgres(),
            List.of("--table", endless, "--to-table", schema + ".copied", "--json"));
    Pause.until(
        () -> !run.process().isAlive() || !postgres.rows(tables).isEmpty(), Duration.ofMinutes(1));

    run.process().destroy();

    assertThat(run.exits(143))
        .containsOnlyOnce("{\"status\":\"interrupted\"")
        .doesNotContain("Exception");
    assertThat(postgres.rows(tables)).isEmpty();
  }

  @Test
  void theEnginesWarningsReachStandardErrorOnce() throws Exception {
    String source = mysql.table("id INT", "1");

    assertThat(
            copy(
                    "--table",
                    source,
                    "--to-table",
                    postgres.nameToDrop(),
                    "--exclude-table=absent",
                    "--exclude-table=absent")
                .exits(0))
        .containsOnlyOnce("Warning: There is no table 'absent' to exclude.")
        .doesNotContain("SLF4J", "Hikari");
  }
}
