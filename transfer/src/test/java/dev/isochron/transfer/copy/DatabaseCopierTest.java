package dev.isochron.transfer.copy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.fault.FaultException;
import dev.isochron.transfer.copy.TableProgress.Status;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Copies between two H2 databases, with nothing of CDAP on the class path. */
class DatabaseCopierTest {
  private final DatabasePool from = newDatabase();
  private final DatabasePool to = newDatabase();
  private final JobOptions job = new JobOptions();
  private final CopyOptions options = new CopyOptions();
  @TempDir private Path home;

  private static DatabasePool newDatabase() {
    String url = "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";
    return new DatabasePool(
        ConnectionSpec.to(url).through("org.h2.Driver"), DatabaseCopierTest.class.getClassLoader());
  }

  @AfterEach
  void closePools() {
    from.close();
    to.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "io.cdap.cdap.api.data.schema.Schema",
        "io.cdap.cdap.etl.api.Transform",
        "org.apache.spark.SparkContext",
        "org.apache.hadoop.conf.Configuration"
      })
  void theClassPathLacks(String className) {
    assertThatThrownBy(() -> Class.forName(className)).isInstanceOf(ClassNotFoundException.class);
  }

  @Test
  void aTableArrivesExactly() throws SQLException {
    run(
        from,
        "CREATE TABLE t (id INT PRIMARY KEY, at TIMESTAMP(9), zoned TIMESTAMP(6) WITH TIME ZONE, price DECIMAL(30,10), u UUID, note VARCHAR(9))",
        "INSERT INTO t VALUES (1, '1582-10-10 02:30:00.123456789', '2020-03-29 01:30:00.000001+05:45', 12345678901234567890.0000000001, '0e984725-c51c-4bf4-9960-e1c80e27aba0', '😀')",
        "INSERT INTO t (id, note) VALUES (2, '')");

    assertThat(copy()).isEqualTo(2);
    assertThat(texts(to, "SELECT CONCAT_WS('|', id, at, zoned, price, u, note) FROM t ORDER BY id"))
        .containsExactly(
            "1|1582-10-10 02:30:00.123456789|2020-03-29 01:30:00.000001+05:45|12345678901234567890.0000000001|0e984725-c51c-4bf4-9960-e1c80e27aba0|😀",
            "2|");
  }

  @Test
  void aValueThatDoesNotFitIsNamedAndLeavesTheTargetAsItWas() throws SQLException {
    run(
        from,
        "CREATE TABLE t (id INT PRIMARY KEY, at TIME(6))",
        "INSERT INTO t VALUES (1, '10:00:00'), (2, '10:00:00.5')");
    run(to, "CREATE TABLE t (id INT PRIMARY KEY, at TIME(0))", "INSERT INTO t VALUES (7, NULL)");

    assertThatThrownBy(this::copy)
        .isInstanceOf(FaultException.class)
        .hasMessageContaining(
            "column 'AT', row ID='2': the value '10:00:00.5' has a fraction of a second");
    assertThat(texts(to, "SELECT id FROM t")).containsExactly("7");
    assertThat(
            texts(
                to,
                "SELECT table_name FROM information_schema.tables WHERE table_schema = 'PUBLIC'"))
        .containsExactly("T");
  }

  @Test
  void oneBadRowKeepsEveryTableOut() throws SQLException {
    threeTablesWithABadRowInTheSecond();
    DatabaseCopier copier = plan("*");

    assertThatThrownBy(copier::run).hasMessageContaining("row ID='2'");
    assertThat(copier.progress())
        .extracting(TableProgress::status)
        .containsExactly(Status.NOT_COPIED, Status.FAILED, Status.NOT_COPIED);
    assertThat(targetTables()).containsExactly("B");
  }

  @Test
  void tableByTableGoesOnPastAFailure() throws SQLException {
    threeTablesWithABadRowInTheSecond();
    job.tableByTable = true;
    DatabaseCopier copier = plan("*");

    assertThatThrownBy(copier::run).hasMessageContaining("1 of 3 tables failed: [PUBLIC.B]");
    assertThat(copier.progress())
        .extracting(TableProgress::status)
        .containsExactly(Status.COPIED, Status.FAILED, Status.COPIED);
    assertThat(texts(to, "SELECT a.id || c.id || (SELECT COUNT(*) FROM b) FROM a, c"))
        .containsExactly("130");
  }

  private void threeTablesWithABadRowInTheSecond() throws SQLException {
    run(
        from,
        "CREATE TABLE a (id INT PRIMARY KEY) AS SELECT 1",
        "CREATE TABLE b (id INT PRIMARY KEY, n INT) AS SELECT 2, 70000",
        "CREATE TABLE c (id INT PRIMARY KEY) AS SELECT 3");
    run(to, "CREATE TABLE b (id INT PRIMARY KEY, n SMALLINT)");
  }

  @Test
  void aCancelledCopyLeavesNothing() throws SQLException {
    run(from, "CREATE TABLE t (id INT PRIMARY KEY) AS SELECT 1");
    DatabaseCopier copier = plan("t");
    copier.cancel();

    assertThatThrownBy(copier::run).hasMessageContaining("stopped");
    assertThat(targetTables()).isEmpty();
  }

  @Test
  void rowsAndColumnsAreChosenAndRenamed() throws SQLException {
    run(
        from,
        "CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT, secret INT)",
        "INSERT INTO t VALUES (1, 10, 100, 0), (2, 20, 200, 0)");
    options.where = "a > 10 OR b < 0 -- large ones";
    options.excluded = List.of("secret");
    options.renames = Map.of("a", "b", "b", "a");

    assertThat(copy()).isEqualTo(1);
    assertThat(texts(to, "SELECT CONCAT_WS('|', id, a, b) FROM t")).containsExactly("2|200|20");
    assertThat(
            texts(to, "SELECT column_name FROM information_schema.columns WHERE table_name = 'T'"))
        .containsExactlyInAnyOrder("ID", "A", "B");
  }

  @Test
  void anExistingTableInAnotherCaseIsTheTarget() throws SQLException {
    run(from, "CREATE TABLE \"Album\" (id INT PRIMARY KEY) AS SELECT 1");
    run(to, "CREATE TABLE album (id INT PRIMARY KEY)");

    plan("*").run();

    assertThat(targetTables()).containsExactly("ALBUM");
    assertThat(texts(to, "SELECT id FROM album")).containsExactly("1");
  }

  @Test
  void aClashNamesBothTablesAndTheirTarget() throws SQLException {
    run(
        from,
        "CREATE TABLE \"Tag\" (id INT)",
        "CREATE TABLE \"TAG\" (id INT)",
        "CREATE TABLE \"tag\" (id INT)");

    assertThatThrownBy(() -> plan("*"))
        .hasMessageStartingWith(
            "Cannot copy table 'PUBLIC.tag'. It would go to 'PUBLIC.TAG', and so would table 'PUBLIC.TAG'.");
  }

  @Test
  void tablesFromSeveralSchemasKeepThem() throws SQLException {
    run(
        from,
        "CREATE SCHEMA eu",
        "CREATE SCHEMA us",
        "CREATE TABLE eu.cust (id INT) AS SELECT 1",
        "CREATE TABLE us.cust (id INT) AS SELECT 2");

    plan("eu.cust", "us.cust").run();

    assertThat(texts(to, "SELECT e.id || u.id FROM eu.cust e, us.cust u")).containsExactly("12");
  }

  @Test
  void anIncrementalCopyTakesEachRowOnceAndStartsOverOnAnEmptyTarget() throws SQLException {
    run(from, "CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1), (2)");
    options.incrementalColumn = "id";
    try (WatermarkFolder folder = new WatermarkFolder(home.resolve("own"), home.resolve("none"))) {
      job.watermarks = folder;
      assertThat(copy()).isEqualTo(2);
      run(from, "INSERT INTO t VALUES (3)");
      assertThat(copy()).isEqualTo(1);
      assertThat(copy()).isZero();
      run(to, "DELETE FROM t");
      assertThat(copy()).isEqualTo(3);
    }
  }

  @Test
  void aCopyKilledAtItsCommitStopsTheNextRatherThanAppendTwice() throws SQLException, IOException {
    run(from, "CREATE TABLE t (n INT)", "INSERT INTO t VALUES (1)");
    options.incrementalColumn = "n";
    try (WatermarkFolder folder = new WatermarkFolder(home, home.resolve("none"))) {
      job.watermarks = folder;
      copy();
      try (DirectoryStream<Path> saved = Files.newDirectoryStream(home, "*.json")) {
        Path file = saved.iterator().next();
        Files.move(file, home.resolve(file.getFileName() + ".pending"));
      }

      assertThatThrownBy(this::copy).hasMessageContaining("ended without saving its watermark");
      assertThat(texts(to, "SELECT n FROM t")).containsExactly("1");
    }
  }

  private List<String> targetTables() throws SQLException {
    return texts(
        to, "SELECT table_name FROM information_schema.tables WHERE table_schema = 'PUBLIC'");
  }

  private DatabaseCopier plan(String... tables) {
    try (Database source = from.open();
        Database target = to.open()) {
      List<TableRequest> requests =
          TableChoice.of(source, List.of(tables)).stream()
              .map(table -> new TableRequest(table, null, options))
              .toList();
      return new DatabaseCopier(from, to, CopyPlanner.plan(source, target, requests, job));
    }
  }

  private long copy() {
    DatabaseCopier copier = plan("t");
    copier.run();
    return copier.progress().get(0).written();
  }

  private static void run(DatabasePool pool, String... statements) throws SQLException {
    try (Database database = pool.open()) {
      for (String sql : statements) {
        database.execute(sql);
      }
      database.session().commit();
    }
  }

  private static List<String> texts(DatabasePool pool, String query) throws SQLException {
    try (Database database = pool.open()) {
      return database.list(query, row -> row.getString(1));
    }
  }
}
