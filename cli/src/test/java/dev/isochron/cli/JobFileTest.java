package dev.isochron.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One job file for {@code copy} and {@code verify}, as people type it. */
class JobFileTest extends TwoDatabases {
  private static final String NIGHTLY =
      """
      # Every night at two
      from = "jdbc:h2:mem:shop"
      to: "jdbc:h2:mem:warehouse"
      upsert = yes
      parallel: "2"
      limit = 3   // for verify
      exclude-table = "tmp_*"
      set { target.batchSize = 100 }

      tables: [
        "*"
        {
          table: customers, to-table: clients
          where: id > 1
          exclude: secret
          rename { name: FULL_NAME }
          set: ["source.fetchSize=10"]
        },
      ]
      """;

  @BeforeEach
  void fill() throws SQLException {
    shop();
  }

  private String job(String text) throws IOException {
    return "--job=" + Files.writeString(folder.resolve("nightly.conf"), text);
  }

  @Test
  void eachTableGetsItsOwnOptionsInBothCommands() throws IOException, SQLException {
    String job = job("\uFEFF" + NIGHTLY.replace("\n", "\r\n"));

    isochron(0, "copy", job, "--verify");
    isochron(0, "copy", job);

    assertThat(targetTables()).containsExactly("CLIENTS", "ORDERS");
    assertThat(targetRows("SELECT id, full_name FROM clients ORDER BY id"))
        .containsExactly("2|Bo", "3|Cy");
    assertThat(targetRows("SELECT * FROM clients WHERE id = 2")).containsExactly("2|Bo");
    assertThat(targetRows("SELECT id FROM orders ORDER BY id")).containsExactly("10", "11");
    assertThat(isochron(0, "verify", job).out()).contains("2 of 2 tables match.");
    inTarget("UPDATE clients SET full_name = 'Bob' WHERE id = 2");
    assertThat(isochron(1, "verify", job).out())
        .contains("NAME  from 'Bo'", "1 of 2 tables match.");
  }

  @Test
  void theCommandLineWins() throws IOException, SQLException {
    isochron(0, "copy", job(NIGHTLY), "--table=cust*", "--where=id = 1");

    assertThat(targetTables()).containsExactly("CLIENTS");
    assertThat(targetRows("SELECT * FROM clients")).containsExactly("1|Ann");
    isochron(1, "copy", job(NIGHTLY), "--table=customers", "--where=id = 1", "--upsert=false");
  }

  @Test
  void aSettingOnTheCommandLineReplacesOnlyItsOwnProperty() throws IOException, SQLException {
    inTarget("CREATE TABLE orders (id INT PRIMARY KEY, total NUMERIC(3, 2))");
    String job =
        job("table: orders\njson: true\nset.target { rejectTable: rejects, maxRejects: 0 }");

    copy(1, job);
    assertThat(copy(0, job, "--set=target.maxRejects=1").json().at("/tables/0/rejected").asInt())
        .isOne();
  }

  @Test
  void columnsMaySwapTheirNames() throws IOException, SQLException {
    String job =
        job(
            "tables: [{table: customers, columns: \"id, name,secret\", rename: {name: SECRET, secret: NAME}}]");

    copy(0, job, "--verify");

    assertThat(targetRows("SELECT name, secret FROM customers WHERE id = 1"))
        .containsExactly("x|Ann");
    verify(0, job);
    verify(1, "--table=customers");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          upsrt = true                                     | line 2: There is no key 'upsrt'. The nearest is 'upsert'.
          from-password = hunter2                          | line 2: There is no key 'from-password'. The nearest is 'from-password-env'.
          from = jdbc:h2:mem:x;password=hunter2            | line 2: This is not valid HOCON
          tables = [order*]                                | line 2: This is not valid HOCON
          to-user = ${ISOCHRON_UNSET}                      | line 2: A ${...} names neither
          upsert = hunter2                                 | line 2: 'upsert' needs true or false.
          parallel = hunter2                               | line 2: 'parallel' needs a whole number.
          parallel = 0                                     | line 2: --parallel must be from 1
          where = [hunter2]                                | line 2: 'where' needs a single value.
          on-precision-loss = hunter2                      | line 2: 'on-precision-loss' needs one of fail, micros, truncate.
          set { target.password = hunter2 }                | line 2: --set cannot give password
          rename { a: b }                                  | line 2: 'rename' belongs to one table
          tables = [{ where: "1 = 1" }]                    | line 2: Each item of 'tables' needs a 'table'
          tables = [{ table: a, parallel: 2 }]             | line 2: 'parallel' applies to the whole job
          tables = [{ table: a, rename: [b] }]             | line 2: 'rename' needs names and values
          tables = [{ table: a, set.source.initQueries: x }] | line 2: --set source.initQueries applies to the whole job
          tables = [{ table: a, replace: on, incremental: b }] | line 2: --replace with --incremental
          tables = [a, a]                                  | line 2: An earlier item
          include file("other.conf")                       | cannot include other files
          include url("file:///other.conf")                | cannot include other files
          """)
  void aMistakeIsNamedWithItsLineAndNoSecret(String line, String error)
      throws IOException, SQLException {
    assertThat(copy(2, job("table = orders\n" + line + "\n")).err())
        .contains(error)
        .doesNotContain("hunter2");
    assertThat(targetTables()).isEmpty();
  }

  @Test
  void aMissingFileIsBadUsage() {
    assertThat(copy(2, "--job=" + folder.resolve("none.conf")).err())
        .contains("none.conf cannot be read");
  }
}
