package dev.isochron.it.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.it.servers.Packages;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that the real psql and mysql write, through {@code isochron schema read}. */
class ClientExportsIT {
  private static final String READ = "read --schemas FILE --id ";

  /** The same rows in either dialect. The first equals the header. */
  private static final String TEXTS =
      "SELECT * FROM (SELECT 1 AS n, 'a' AS a, 'b' AS b UNION SELECT 2, NULL, NULL UNION SELECT 3, '', ''"
          + " UNION SELECT 4, %s, %s UNION SELECT 5, '\"Big\" box, 東京', %s) t";

  private static final List<String> ROWS =
      List.of(
          "{\"a\":\"a\",\"b\":\"b\"}",
          "{\"a\":null,\"b\":null}",
          "{\"a\":\"\",\"b\":\"\"}",
          "{\"a\":\"\\\\N\",\"b\":\"C:\\\\tmp\"}",
          "{\"a\":\"\\\"Big\\\" box, 東京\",\"b\":\"x\\ty\\nz\\b\\r\"}");

  @TempDir private Path folder;
  private SchemaCli cli;

  @BeforeEach
  void define() throws IOException {
    Path typed =
        Files.writeString(
            folder.resolve("typed.avsc"),
            """
    {"type": "record", "name": "Typed", "fields": [
      {"name": "n", "type": {"type": "bytes", "logicalType": "decimal", "precision": 6, "scale": 3}},
      {"name": "at", "type": {"type": "long", "logicalType": "timestamp-micros"}},
      {"name": "ok", "type": "boolean"}, {"name": "raw", "type": "bytes"}]}""");
    cli =
        SchemaCli.in(
            folder,
            """
        schemas: [
          {id: texts, kind: delimited, schema: [{name: a, type: string}, {name: b, type: string}]}
          {id: one, kind: delimited, schema: [{name: a, type: string}]}
          {id: typed, kind: avro, schema: "%s"}
              ]"""
                .formatted(typed));
  }

  private static String texts(String prefix) {
    return TEXTS
            .formatted(prefix + "'\\\\N'", prefix + "'C:\\\\tmp'", prefix + "'x\\ty\\nz\\b\\r'")
            .replace("*", "a, b")
        + " ORDER BY n";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
      FORMAT csv, HEADER            # --style rfc4180
      FORMAT csv, HEADER, NULL 'NA' # --style rfc4180 --null-marker NA
      FORMAT text                   # --style postgresql --header none
      DELIMITER ','                 # --style postgresql --header none --delimiter ,
      """)
  void psqlsTextArrivesExactly(String copyOptions, String options) throws Exception {
    String file = psql("COPY (" + texts("E") + ") TO STDOUT (" + copyOptions + ")");

    assertThat(cli.run(0, READ + "texts " + options, file)).isEqualTo(ROWS);
  }

  @Test
  void byDefaultPsqlsRowsAreNotDroppedInSilence() throws Exception {
    assertThat(
            cli.run(
                0,
                READ + "texts",
                psql(
                    "COPY (VALUES ('a', 'b'), (NULL, NULL), ('a', 'b'), ('x', 'y')) TO STDOUT (FORMAT csv)")))
        .anyMatch(line -> line.contains("skipped 2 lines") && line.contains("rfc4180"));
    assertThat(cli.run(1, READ + "texts", psql("COPY (SELECT 'x', NULL) TO STDOUT")).toString())
        .contains("See --style");

    String column = psql("COPY (VALUES ('a'), ('x'), (NULL), ('y')) TO STDOUT (FORMAT csv)");
    assertThat(cli.run(1, READ + "one", column).toString()).contains("line 3", "See --style");
    assertThat(cli.run(0, READ + "one --style rfc4180", column))
        .containsExactly("{\"a\":\"x\"}", "{\"a\":null}", "{\"a\":\"y\"}");
  }

  @ParameterizedTest
  @CsvSource({"text, postgresql", "csv, rfc4180"})
  void psqlsTypedValuesArriveExactly(String format, String style) throws Exception {
    String file =
        psql(
            "COPY (SELECT 1.234, timestamptz '2024-03-04 05:06:07.000008Z', true, bytea '\\xcafe') TO STDOUT (FORMAT "
                + format
                + ")");

    assertThat(cli.run(0, READ + "typed --style " + style, file))
        .containsExactly(
            "{\"n\":\"1.234\",\"at\":\"2024-03-04T05:06:07.000008Z\",\"ok\":true,\"raw\":\"cafe\"}");
  }

  @Test
  void mysqlsBatchOutputArrivesExactly() throws Exception {
    String typed =
        "SELECT 1.234 n, 'left out' note, TIMESTAMP '2024-03-04 05:06:07.000008' `at`, true ok, x'43414645' raw";
    String read = READ + "typed --style mysql --exclude note";

    assertThat(cli.run(0, READ + "texts --style mysql", mysql(texts(""), "--batch")))
        .isEqualTo(ROWS);
    assertThat(cli.run(0, read, mysql(typed, "--binary-as-hex")))
        .containsExactly(
            "{\"n\":\"1.234\",\"at\":\"2024-03-04T05:06:07.000008Z\",\"ok\":true,\"raw\":\"43414645\"}");
    assertThat(cli.run(1, read, mysql(typed, "--batch")).toString())
        .contains("'CAFE' is not hex", "--binary-as-hex");
  }

  private String psql(String sql) throws Exception {
    TestServer server = Product.POSTGRESQL.server();
    return export(
        server,
        sql,
        Packages.POSTGRESQL,
        "psql",
        "--no-psqlrc",
        "--set=ON_ERROR_STOP=1",
        "--username=" + server.user(),
        "--dbname=" + server.database());
  }

  private String mysql(String sql, String option) throws Exception {
    TestServer server = Product.MYSQL.server();
    return export(
        server,
        sql,
        Packages.MYSQL_CLIENT,
        "mysql",
        "--no-defaults",
        "--batch",
        option,
        "--default-character-set=utf8mb4",
        "--user=" + server.user());
  }

  /** The SQL goes to standard input, where no locale can change it. */
  private String export(
      TestServer server, String sql, String condaPackage, String program, String... options)
      throws Exception {
    Path log = folder.resolve("client.log");
    Path file = Files.createTempFile(folder, program, ".tsv");
    List<String> command = new ArrayList<>();
    command.add(Packages.conda(condaPackage, log).resolve(program).toString());
    command.addAll(List.of(options));
    Stream.of("host", "port")
        .forEach(name -> command.add("--" + name + "=" + server.stageProperties().get(name)));
    ProcessBuilder client =
        new ProcessBuilder(command)
            .redirectInput(Files.writeString(folder.resolve("query.sql"), sql + ";").toFile())
            .redirectOutput(file.toFile())
            .redirectError(log.toFile());
    client
        .environment()
        .put(program.equals("psql") ? "PGPASSWORD" : "MYSQL_PWD", server.password());
    client.environment().put("PGCLIENTENCODING", "UTF8");
    assertThat(client.start().waitFor()).as(Files.readString(log)).isZero();
    return file.toString();
  }
}
