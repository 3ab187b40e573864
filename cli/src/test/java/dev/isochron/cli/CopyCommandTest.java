package dev.isochron.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code isochron copy} and {@code verify} of several tables on H2: flags, text and JSON. */
class CopyCommandTest extends TwoDatabases {
  @BeforeEach
  void fill() throws SQLException {
    shop();
  }

  @Test
  void copiesAPatternWithNoHomeAndEndsWithASummary() throws SQLException {
    Printed printed = copy(0, "--table", "*", "--exclude-table", "tmp_*");

    assertThat(printed.out())
        .startsWith(
            """
            Table             Target            Status   Read  Written  Rejected
            PUBLIC.CUSTOMERS  PUBLIC.CUSTOMERS  created     3        3         0
            PUBLIC.ORDERS     PUBLIC.ORDERS     created     2        2         0
            """)
        .contains("Copied 2 tables. Wrote 5 rows in ")
        .doesNotContain("\033", "\r");
    assertThat(printed.err()).isEmpty();
    assertThat(targetTables()).containsExactly("CUSTOMERS", "ORDERS");
    assertThat(targetRows("SELECT * FROM orders ORDER BY id"))
        .containsExactly("10|1.50", "11|20.00");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aTableThatIsNamedAndMatchedIsCopiedOnce() throws SQLException {
    assertThat(copy(0, "--table=orders", "--table=o*", "--table=public.orders").out())
        .contains("Copied 1 table.");
    assertThat(targetRows("SELECT id FROM orders ORDER BY id")).containsExactly("10", "11");
  }

  @Test
  void anExclusionIsNotMatchedAgainstTheSchemasName() throws SQLException {
    copy(0, "--table", "*", "--exclude-table", "p*", "--exclude-table", "public.orders");

    assertThat(targetTables()).containsExactly("CUSTOMERS", "TMP_IMPORT");
    assertThat(copy(1, "--table", "orders", "--exclude-table", "*").err())
        .contains("Every chosen table is excluded");
  }

  @Test
  void filtersRowsAndColumnsAndVerifiesWithTheSameFilters() throws SQLException {
    String[] options = {
      "--table=customers", "--table=orders", "--where=id IN (2, 11)", "--exclude=secret"
    };
    String[] verifying = {options[0], options[1], options[2], options[3], "--verify"};

    assertThat(copy(0, verifying).out()).contains("2 of 2 tables match.");
    assertThat(targetRows("SELECT * FROM customers")).containsExactly("2|Bo");
    assertThat(targetRows("SELECT * FROM orders")).containsExactly("11|20.00");

    inTarget("INSERT INTO orders VALUES (99, 0)");
    verify(0, options);
    inTarget("UPDATE orders SET total = 20.01");
    assertThat(verify(1, options).out()).contains("Differs: ID='11'", "1 of 2 tables match.");
  }

  @Test
  void aConditionOnAColumnThatWasNotCopiedIsComparedWithTheWholeTarget() throws SQLException {
    String[] options = {"--table=customers", "--where=secret = 'y'", "--columns=id,name"};
    copy(0, options);

    assertThat(verify(0, options).out()).contains("does not run on the to table", "Equal: 1 row.");
    inTarget("INSERT INTO customers VALUES (7, 'Di')");
    assertThat(verify(1, options).out()).contains("Only in to: ID='7'");
  }

  @Test
  void aMisspeltExcludedColumnStopsTheCopy() throws SQLException {
    assertThat(copy(1, "--table=*", "--exclude=secrte").err())
        .contains("'secrte' matches no single column");
    assertThat(targetTables()).isEmpty();
  }

  @Test
  void aDryRunShowsThePlanAndChangesNothing() throws SQLException, IOException {
    inSource("CREATE VIEW big AS SELECT * FROM orders");
    inTarget("CREATE TABLE orders (id INT PRIMARY KEY, total NUMERIC(6, 2))");

    assertThat(copy(0, "--table=*", "--replace", "--dry-run").out())
        .containsPattern("CUSTOMERS +create\n")
        .containsPattern("ORDERS +replace\n")
        .containsPattern("CREATE TABLE .*\"CUSTOMERS\"")
        .contains("Will be left behind:\n  view ", "BIG");
    JsonNode json =
        copy(0, "--table=orders", "--incremental=id", "--lookback=0", "--dry-run", "--json").json();
    assertThat(json.at("/tables/0/status").asText()).isEqualTo("planned");
    assertThat(targetTables()).containsExactly("ORDERS");
    assertThat(targetRows("SELECT * FROM orders")).isEmpty();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void namesWhatIsLeftBehind() throws SQLException, IOException {
    inSource("CREATE VIEW big AS SELECT * FROM orders");

    Printed printed = copy(0, "--table=*", "--json");

    assertThat(printed.err()).contains("Left behind:\n  view ");
    assertThat(printed.json().at("/leftBehind/0/name").asText()).endsWith("BIG");
  }

  @Test
  void oneBadRowLeavesEveryTableOutUnlessTheyGoOneByOne() throws SQLException, IOException {
    inTarget("CREATE TABLE customers (id INT PRIMARY KEY, name VARCHAR(2), secret VARCHAR(20))");

    JsonNode together = copy(1, "--table=customers", "--table=orders", "--json").json();

    assertThat(together.path("status").asText()).isEqualTo("failed");
    assertThat(together.path("error").asText()).contains("Ann");
    assertThat(together.path("tables").findValuesAsText("status"))
        .containsExactly("failed", "not copied");
    assertThat(together.path("tables").findValuesAsText("written")).containsExactly("0", "0");
    assertThat(targetTables()).containsExactly("CUSTOMERS");

    Printed apart = copy(1, "--table=customers", "--table=orders", "--table-by-table", "--verify");

    assertThat(apart.err()).containsOnlyOnce("Ann").contains("1 of 2 tables failed");
    assertThat(apart.out()).contains("Equal: 2 rows.");
    assertThat(targetRows("SELECT id FROM orders ORDER BY id")).containsExactly("10", "11");
  }

  @Test
  void jsonIsOneObjectWithEachTablesCounts() throws SQLException, IOException {
    JsonNode copied = copy(0, "--table=orders", "--verify", "--json").json();

    assertThat(copied.path("status").asText()).isEqualTo("succeeded");
    assertThat(copied.path("seconds").asDouble()).isPositive();
    assertThat(copied.path("warnings")).hasToString("[]");
    assertThat(copied.path("error").isNull()).isTrue();
    assertThat(copied.path("tables").toString().replace('"', '\''))
        .isEqualTo(
            "[{'name':'ORDERS','status':'copied','target':'PUBLIC.ORDERS','read':2,'written':2,'rejected':0,'differing':0}]");

    inTarget("DELETE FROM orders WHERE id = 10");
    JsonNode compared = verify(1, "--table=orders", "--table=customers", "--json").json();

    assertThat(compared.path("status").asText()).isEqualTo("failed");
    assertThat(compared.path("tables").findValuesAsText("status"))
        .containsExactly("different", "failed");
    assertThat(compared.at("/tables/0/differing").asInt()).isOne();
    assertThat(compared.at("/tables/1/error").asText()).contains("--to: There is no table");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 | copy --nonsense --json                                       | tables | Unknown option
          2 | copy --table=a --json                                        | tables | --from=URL
          2 | verify --json --from=jdbc:h2:mem:shop                        | tables | --table=TABLE
          1 | copy --json --from=jdbc:h2:mem:shop;PASSWORD=hunter2 --table=a --to-table=b | tables | Could not connect
          1 | run --json absent.json                                       | stages | absent.json
          2 | run --json --print absent.json                               | stages | Keep one
          """)
  void aFailureBeforeAnyWorkIsJsonToo(int code, String arguments, String list, String error)
      throws IOException {
    Printed printed = isochron(code, arguments.split(" "));

    assertThat(printed.json().path("status").asText()).isEqualTo("failed");
    assertThat(printed.json().path("error").asText()).contains(error);
    assertThat(printed.json().path(list)).hasToString("[]");
    assertThat(printed.toString()).doesNotContain("hunter2");
  }

  @Test
  void countsRejectedRowsAndTruncatedValues() throws SQLException, IOException {
    inTarget("CREATE TABLE orders (id INT PRIMARY KEY, total NUMERIC(1))");

    Printed printed =
        copy(
            0,
            "--table=orders",
            "--on-precision-loss=truncate",
            "--set=target.rejectTable=rejects",
            "--json");

    assertThat(printed.json().at("/tables/0/rejected").asInt()).isOne();
    assertThat(printed.json().at("/warnings/0").asText())
        .isEqualTo("In table 'ORDERS', 1 value was truncated.");
    assertThat(printed.err()).containsOnlyOnce("1 value was truncated");
    assertThat(targetRows("SELECT * FROM orders")).containsExactly("10|1");
  }

  @Test
  void setReachesTheConnectionTheNamesAndTheChoiceOfColumns() throws SQLException {
    inSource(
        "CREATE VIEW tagged AS SELECT id AS x_id, CAST(@tag AS VARCHAR(9)) AS x_tag, total AS x_total FROM orders");
    inTarget("CREATE TABLE tagged (id INT, tag VARCHAR(9), total INT)");

    copy(
        0,
        "--table=tagged",
        "--set=source.initQueries=SET @tag = 'a;b'",
        "--set=source.patternToReplace=^X_",
        "--set=target.columns=id,tag",
        "--set=target.batchSize=1",
        "--set=source.fetchSize=1",
        "--set=source.consistentRead=true");

    assertThat(targetRows("SELECT * FROM tagged ORDER BY id"))
        .containsExactly("10|a;b|null", "11|a;b|null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --set=source.numSplits=0                    | Use a whole number from 1 to 10000
          --set=target.loadMode=quick                 | Use one of: atomic, direct
          --set=source.transactionIsolationLevel=high | Use one of
          --set=source.patternToReplace=(             | Use a regular expression
          --set=target.maxRejects=3                   | Set rejectTable
          --set=source.incrementalAfter=3             | go with --incremental
          --set=source.onInvalidValue=error           | --set target.rejectTable=TABLE
          --set=source.schema={}                      | Choose columns with --columns
          --replace --set=target.loadMode=direct      | needs an atomic load
          --parallel=0                                | must be from 1
          --where=                                    | cannot be empty
          --print --where=1=1                         | Copy a view
          --print --dry-run                           | take none of
          --print --json                              | Keep one
          """)
  void refusesBadOptionsBeforeAnyChange(String options, String error) throws SQLException {
    assertThat(copy(2, ("--table=orders " + options).split(" ")).err()).contains(error);
    assertThat(targetTables()).isEmpty();
  }

  @Test
  void completionKnowsEveryCommandsOptions() {
    assertThat(isochron(0, "completion").out())
        .contains(
            "--table-by-table",
            "--wall-clock-zone",
            "--hive-ddl",
            "complete -F _complete_isochron");
  }
}
