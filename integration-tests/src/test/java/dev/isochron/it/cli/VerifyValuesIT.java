package dev.isochron.it.cli;

import static dev.isochron.it.cli.Launcher.execute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Which values {@code isochron verify} takes as equal, across vendors. */
class VerifyValuesIT {
  // A line is a type and a literal for MySQL, then for PostgreSQL.
  private static final String EQUAL =
      """
      DECIMAL(5,2)    | 1.50                         | numeric     | 1.5
      TINYINT         | 100                          | numeric(9,3) | 100
      BIGINT UNSIGNED | 18446744073709551615         | numeric     | 18446744073709551615
      TINYINT(1)      | 1                            | bool        | true
      BIT(1)          | 0                            | bool        | false
      BIT(12)         | 5                            | int         | 5
      BIT(12)         | 5                            | bit(12)     | B'000000000101'
      FLOAT           | 0.1                          | float4      | 0.1
      FLOAT           | 0.1                          | float8      | 0.10000000149011612
      DECIMAL(3,2)    | 0.1                          | float8      | 0.1
      DOUBLE          | -0e0                         | float8      | '-0'
      YEAR            | 2020                         | date        | '2020-01-01'
      YEAR            | 2020                         | numeric     | 2020
      DATE            | '1582-10-10'                 | timestamp   | '1582-10-10 00:00'
      DATETIME(6)     | '2018-11-04 00:15:00.000001' | timestamp   | '2018-11-04 00:15:00.000001'
      DATETIME        | '2018-11-04 00:15:00'        | timestamptz | '2018-11-04 00:15:00Z'
      TIMESTAMP       | '2020-01-01 00:00:00+00:00'  | timestamptz | '2020-01-01 05:45+05:45'
      TIME(6)         | '10:11:12.345678'            | time        | '10:11:12.345678'
      TIME            | '24:00:00'                   | time        | '24:00:00'
      TIME            | '-27:00:00'                  | interval    | '-27 hours'
      CHAR(5)         | 'a'                          | char(3)     | 'a'
      VARCHAR(5)      | 'a'                          | char(3)     | 'a'
      VARCHAR(5)      | 'a  '                        | char(3)     | 'a'
      TEXT            | 'é😀'                        | varchar     | 'é😀'
      ENUM('a', 'b')  | 'b'                          | text        | 'b'
      BLOB            | X'00ff'                      | bytea       | '\\x00ff'
      CHAR(36)        | 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11' | uuid | 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'
      JSON            | '{"b": 1.50, "aa": [true]}'  | json        | '{"aa":[true],"b":1.5}'
      TEXT            | '1.50'                       | numeric     | 1.5
      TEXT            | '0044-03-15 BC'              | date        | '0044-03-15 BC'
      TEXT            | 'infinity'                   | timestamp   | 'infinity'
      TEXT            | 'NaN'                        | float8      | 'NaN'
      TEXT            | 'P1M2D'                      | interval    | '1 month 2 days'
      INT             | NULL                         | text        | NULL
      """;

  // The same, and then how the two values are shown.
  private static final String DIFFERENT =
      """
      DECIMAL(40,30) | 1                     | numeric     | 1 + 1e-31 | '1.000000000000000000000000000000' | '1.0000000000000000000000000000001'
      BIGINT      | 9007199254740993         | float8      | 9007199254740992 | '9007199254740993' | '9.007199254740992E15'
      TINYINT(1)  | 2                        | bool        | true           | '2'          | 'true'
      FLOAT       | 0.1                      | float8      | 0.1            | '0.10000000149011612' | '0.1'
      DOUBLE      | 0                        | float8      | '-0'           | '0.0'        | '-0.0'
      DOUBLE      | NULL                     | float8      | 'NaN'          | NULL         | 'NaN'
      DATE        | '2020-01-01'             | timestamp   | '2020-01-01 00:00:00.000001' | '2020-01-01' | '2020-01-01T00:00:00.000001'
      DATE        | '9999-12-31'             | date        | 'infinity'     | '9999-12-31' | 'infinity'
      TIME        | '24:00:00'               | time        | '00:00:00'     | '24:00:00'   | '00:00:00'
      TIME        | '720:00:00'              | interval    | '1 month'      | '720:00:00'  | 'P1M'
      TEXT        | ''                       | text        | NULL           | ''           | NULL
      TEXT        | 'a'                      | text        | 'A'            | 'a'          | 'A'
      VARCHAR(5)  | 'a '                     | varchar(5)  | 'a'            | 'a '         | 'a'
      VARCHAR(5)  | 'a '                     | char(3)     | 'a'            | 'a '         | 'a  '
      BINARY(2)   | X'01'                    | bytea       | '\\x01'        | x'0100'      | x'01'
      JSON        | '[1, 2]'                 | jsonb       | '[2, 1]'       | '[1,2]'      | '[2,1]'
      JSON        | 'null'                   | jsonb       | NULL           | 'null'       | NULL
      TEXT        | '{"a":1}'                | text        | '{"a": 1}'     | '{"a":1}'    | '{"a": 1}'
      TEXT        | '007'                    | int         | 7              | '007'        | '7'
      TEXT        | '1.5'                    | int         | 1              | '1.5'        | '1'
      TEXT        | 'soon'                   | date        | '2020-01-01'   | 'soon'       | '2020-01-01'
      """;

  private final TestServer mysql = Product.MYSQL.server();
  private final TestServer postgres = Product.POSTGRESQL.server();

  private static String url(TestServer server) {
    String separator = server.url().contains(";") ? ";" : "&";
    return server.url()
        + (separator.equals("&") && !server.url().contains("?") ? "?" : separator)
        + "user="
        + server.user()
        + separator
        + "password="
        + URLEncoder.encode(server.password(), StandardCharsets.UTF_8);
  }

  private static String verify(
      int exitCode,
      TestServer from,
      String table,
      TestServer to,
      String toTable,
      String... options) {
    List<String> arguments =
        new ArrayList<>(List.of("verify", "--from", url(from), "--to", url(to)));
    arguments.addAll(List.of("--table", table, "--to-table", toTable));
    arguments.addAll(List.of(options));
    return execute(exitCode, arguments.toArray(String[]::new));
  }

  private static List<String[]> cases(String lines) {
    return lines.lines().map(line -> line.split(" *\\| *")).toList();
  }

  /** One row, with a column for each case. */
  private static String tableOf(TestServer server, List<String[]> cases, int typeField) {
    return server.table(
        IntStream.range(0, cases.size())
            .mapToObj(i -> "c%02d %s".formatted(i, cases.get(i)[typeField]))
            .collect(Collectors.joining(", ", "id INT PRIMARY KEY, ", "")),
        cases.stream()
            .map(each -> each[typeField + 1])
            .collect(Collectors.joining(", ", "1, ", "")));
  }

  @Test
  void equalValuesAreEqualEitherWayRoundAndInAnyDefaultZone() {
    String inMysql = tableOf(mysql, cases(EQUAL), 0);
    String inPostgres = tableOf(postgres, cases(EQUAL), 2);
    TimeZone before = TimeZone.getDefault();

    try {
      TimeZone.setDefault(TimeZone.getTimeZone("America/Sao_Paulo"));
      assertThat(verify(0, mysql, inMysql, postgres, inPostgres))
          .contains("35 columns", "Equal: 1 row.");
      TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
      assertThat(verify(0, postgres, inPostgres, mysql, inMysql)).contains("Equal: 1 row.");
    } finally {
      TimeZone.setDefault(before);
    }
  }

  @Test
  void betweenPostgresTablesOfOneShapeEveryByteOfEveryRowCounts() {
    String columns = "id int2 PRIMARY KEY, n numeric, t text";
    String from = postgres.table(columns, "1, 1.0, 'a'", "2, 2, ''");

    for (String[] rows :
        new String[][] {{"2, 2, ''", "1, 1.0, 'a'"}, {"1, 1.00, 'a'", "2, 2, ''"}}) {
      assertThat(verify(0, postgres, from, postgres, postgres.table(columns, rows)))
          .contains("Equal: 2 rows.");
    }
    for (String[] rows :
        new String[][] {
          {"3, 1.0, 'a'", "2, 2, ''"},
          {"1, 1.0, 'b'", "2, 2, ''"},
          {"1, 1.0, 'a'", "2, 2, NULL"},
          {"1, 1.0, ''", "2, 2, 'a'"},
          {"1, 1.0, 'a'"},
          {}
        }) {
      verify(1, postgres, from, postgres, postgres.table(columns, rows));
    }
    assertThat(verify(0, postgres, postgres.table(columns), postgres, postgres.table(columns)))
        .contains("Equal: 0 rows.");
  }

  @Test
  void differentValuesAreShown() {
    List<String[]> cases = cases(DIFFERENT);

    String output =
        verify(1, mysql, tableOf(mysql, cases, 0), postgres, tableOf(postgres, cases, 2));

    for (int i = 0; i < cases.size(); i++) {
      assertThat(output)
          .contains(
              "  c%02d  from %s\n       to   %s\n".formatted(i, cases.get(i)[4], cases.get(i)[5]));
    }
  }

  @Test
  void aWallClockMeetsAnInstantInTheGivenZone() {
    // An ordinary time, one that is repeated, twice, and one that is skipped.
    String temporals =
        mysql.table(
            "id INT PRIMARY KEY, v DATETIME",
            "1, '2018-07-01 12:00:00'",
            "2, '2018-02-17 23:30:00'",
            "3, '2018-02-17 23:30:00'",
            "4, '2018-11-04 00:15:00'");
    String instants =
        postgres.table(
            "id int, v timestamptz",
            "1, '2018-07-01 15:00Z'",
            "2, '2018-02-18 01:30Z'",
            "3, '2018-02-18 02:30Z'",
            "4, '2018-11-04 03:15Z'");

    assertThat(
            verify(1, mysql, temporals, postgres, instants, "--wall-clock-zone=America/Sao_Paulo"))
        .contains("Differs: id='3'", "Differs: id='4'", "2 rows the same");
  }

  @Test
  void keysMatchWhateverTheCollations() {
    String inMysql =
        mysql.table("k VARCHAR(9), v INT", "'a', 1", "'A', 2", "'á', 3", "'B', 4", "'a ', 5");
    String inPostgres =
        postgres.table(
            "k text PRIMARY KEY, v int", "'B', 4", "'á', 3", "'A', 2", "'a ', 5", "'a', 1");

    assertThat(verify(0, mysql, inMysql, postgres, inPostgres))
        .contains("by the key k.", "Equal: 5 rows.")
        .doesNotContain("not unique");
  }

  @Test
  void zeroDatesGoBySpellingAndUnreadableValuesAreNeverEqual() {
    TestServer mariadb = Product.MARIADB.server();
    String[] rows = {"1, '0000-00-00'", "2, '2021-00-09'"};
    String one = mariadb.table("id INT PRIMARY KEY, d DATE", rows);
    String other = mariadb.table("id INT PRIMARY KEY, d DATE", rows);

    assertThat(verify(1, mariadb, one, mariadb, other))
        .contains(
            "Column 'd' of the from table has a value that is not on the calendar",
            "Differs: id='2'\n  d  from (unreadable)\n     to   (unreadable)",
            "1 row the same, 1 differing");
  }

  @Test
  void sqlServersSeventhDigitCounts() {
    TestServer sqlServer = Product.MSSQL.server();
    String precise =
        sqlServer.table(
            "id INT PRIMARY KEY, v DATETIME2(7)",
            "1, '2020-01-01T00:00:00.1234560'",
            "2, '2020-01-01T00:00:00.1234567'");
    String copy =
        postgres.table(
            "id int, v timestamp",
            "1, '2020-01-01 00:00:00.123456'",
            "2, '2020-01-01 00:00:00.123456'");

    assertThat(verify(1, sqlServer, precise, postgres, copy))
        .contains("from '2020-01-01T00:00:00.1234567'", "1 row the same, 1 differing");
  }

  @Test
  void twoJsonColumnsOfOneTypeMustStoreTheSame() {
    String columns = "id int PRIMARY KEY, spelled json, parsed jsonb";
    String one =
        postgres.table(
            columns, "1, '{\"a\":1,\"b\":2}', '[]'", "2, '[]', '[19.90]'", "3, '[ 1 ]', '[1]'");
    String other =
        postgres.table(
            columns, "1, '{\"b\":2,\"a\":1}', '[]'", "2, '[]', '[19.9]'", "3, '[ 1 ]', '[ 1 ]'");

    assertThat(verify(1, postgres, one, postgres, other))
        .contains("Differs: id='1'", "Differs: id='2'", "1 row the same");
  }

  @Test
  void aColumnThatSelectStarLeavesOutCounts() {
    String[] tables = {
      mysql.table("id INT PRIMARY KEY, v INT INVISIBLE DEFAULT 1", "1"),
      mysql.table("id INT PRIMARY KEY, v INT INVISIBLE DEFAULT 2", "1")
    };

    assertThat(verify(1, mysql, tables[0], mysql, tables[1])).contains("1 differing");
  }

  @Test
  void hiddenRowsOnEitherSideAreNeverCalledEqual() {
    String whole = postgres.table("id int PRIMARY KEY", "1");
    SecuredTable secured = SecuredTable.on(postgres);

    for (String sides :
        List.of(
            "--from=%s --table=%s --to=%s --to-table=%s",
            "--to=%s --to-table=%s --from=%s --table=%s")) {
      String command =
          "verify " + sides.formatted(secured.url(), secured.name(), url(postgres), whole);
      assertThat(execute(1, command.split(" ")))
          .startsWith("Error")
          .contains(secured.name(), "hidden from this user", "--on-hidden-data read");
      assertThat(execute(0, (command + " --on-hidden-data=read").split(" ")))
          .contains(
              secured.name() + "' has data that is hidden", "The visible data matches: 1 row.")
          .doesNotContain("Equal");
    }
  }
}
