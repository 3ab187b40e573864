package dev.isochron.it.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import dev.isochron.database.dialect.ChangeLog;
import dev.isochron.database.dialect.ChangeRules;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.read.MultiTableSnapshot;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.table.Table;
import dev.isochron.fault.Fault;
import dev.isochron.it.engine.Engine;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Changed keys from Change Tracking. */
@Tag("stand-in")
class SqlServerTrackingIT extends TrackedSqlServer {
  private Runnable duringRead = () -> {};

  private static ChangeRules rulesOf(Engine reader) {
    return reader.pool().dialect().changes().orElseThrow();
  }

  private static ChangeLog logOf(Engine reader) {
    return rulesOf(reader).open(reader.pool(), "test");
  }

  private String start(Engine reader, String table) {
    try (ChangeLog log = logOf(reader)) {
      return log.start(List.of(described(table)));
    }
  }

  /** Each key as a list, or the reason why the whole table counts. */
  private List<Object> since(Engine reader, String position, String table) {
    List<Object> heard = new ArrayList<>();
    try (ChangeLog log = logOf(reader)) {
      log.beforeSnapshot();
      log.read(
          position,
          List.of(described(table)),
          new ChangeLog.Listener() {
            @Override
            public void changed(Table changed, Object[] key) {
              heard.add(List.of(key));
              duringRead.run();
            }

            @Override
            public void changedWholly(Table changed, String reason) {
              heard.add(reason);
            }
          });
    }
    return heard;
  }

  private List<Fault> obstacles(Engine reader, String table) throws SQLException {
    try (Database database = reader.open()) {
      return rulesOf(reader).obstacles(database, List.of(database.table(null, table)));
    }
  }

  private String versionOf(String table) throws SQLException {
    try (ChangeLog log = logOf(engine);
        Database database = engine.open()) {
      return log.versionOf(database, database.table(null, table));
    }
  }

  @Test
  void bothSidesOfAChangedKeyAreHeardAndNoRollback() throws SQLException {
    String table = numbered();
    String position = start(engine, table);
    server.execute("UPDATE " + table + " SET n = 1 WHERE id = 1");
    server.execute("UPDATE " + table + " SET id = 20 WHERE id = 2");
    server.execute("DELETE FROM " + table + " WHERE id = 3");
    try (Database writer = engine.open()) {
      writer.execute("DELETE FROM " + table + " WHERE id = 4");
    }

    assertThat(since(engine, position, table))
        .containsExactlyInAnyOrder(List.of(1L), List.of(2L), List.of(20L), List.of(3L));
    assertThat(since(engine, start(engine, table), table)).isEmpty();
  }

  @Test
  @Timeout(60)
  void anOpenTransactionIsHeardOnceItCommits() throws SQLException {
    String table = numbered();
    String position;
    try (Database writer = engine.open()) {
      writer.execute("UPDATE " + table + " SET n = 1 WHERE id = 1");
      server.execute("UPDATE " + table + " SET n = 1 WHERE id = 2");
      position = start(engine, table);
      assertThat(since(engine, position, table)).isEmpty();
      writer.session().commit();
    }
    assertThat(since(engine, position, table)).containsExactly(List.of(1L));
  }

  @Test
  void keysAreExact() {
    String table =
        tracked("s NVARCHAR(9) NOT NULL PRIMARY KEY, n INT", "N'a', 0", "N'ж''😀', 1", "N'c', 0");
    String times =
        tracked(
            "n INT, t DATETIME2(7) NOT NULL PRIMARY KEY",
            "0, '2024-01-01T00:00:00'",
            "0, '2024-01-02T00:00:00'",
            "1, '1582-10-10T02:30:00.1234567'");
    String position = start(engine, table);
    server.execute("DELETE FROM " + table + " WHERE n = 1");
    server.execute("DELETE FROM " + times + " WHERE n = 1");

    assertThat(since(engine, position, table)).containsExactly(List.of("ж'😀"));
    assertThat(since(engine, position, times))
        .containsExactly(List.of(LocalDateTime.parse("1582-10-10T02:30:00.1234567")));
  }

  @Test
  void aKeyThatChangesOnlyItsCaseCountsForTheWholeTable() {
    String table = tracked("s VARCHAR(9) COLLATE Latin1_General_CI_AS PRIMARY KEY", "'a'", "'b'");
    String position = start(engine, table);
    server.execute("UPDATE " + table + " SET s = 'A' WHERE s = 'a'");

    assertThat(since(engine, position, table)).singleElement().asString().contains("spellings");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTruncateCountsForTheWholeTable(boolean followsAChange) {
    String table = numbered();
    String position = start(engine, table);
    if (followsAChange) {
      server.execute("DELETE FROM " + table + " WHERE id = 1");
    }
    administer("TRUNCATE TABLE " + table);
    server.execute("INSERT INTO " + table + " VALUES (9, 9)");

    assertThat(since(engine, position, table)).last().asString().contains("truncated");
  }

  @Test
  void aSwitchNeedsTrackingOffAndThatIsNoticed() throws SQLException {
    String table = numbered();
    String other = server.table("id INT PRIMARY KEY, n INT");
    String position = start(engine, table);
    String version = versionOf(table);
    assertThatThrownBy(() -> administer("ALTER TABLE " + table + " SWITCH TO " + other))
        .hasMessageContaining("change tracking");
    assertThat(versionOf(table)).isEqualTo(version);

    administer("ALTER TABLE " + table + " DISABLE CHANGE_TRACKING");
    server.execute("DELETE FROM " + table + " WHERE id = 1");
    assertThatThrownBy(() -> since(engine, position, table))
        .hasMessageContaining("ALTER TABLE [dbo].[" + table + "] ENABLE CHANGE_TRACKING;");
    administer(obstacles(engine, table).get(0).remedy().replace("Have its owner run: ", ""));

    assertThat(obstacles(engine, table)).isEmpty();
    assertThat(versionOf(table)).isNotEqualTo(version);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aVersionThatCleanUpHasPassedStopsTheRead(boolean isDuringRead) {
    needsStandIn();
    String table = numbered();
    String position = start(engine, table);
    server.execute("DELETE FROM " + table + " WHERE id = 1");
    duringRead =
        () ->
            server.execute(
                "UPDATE sys.change_tracking_tables SET min_valid_version = begin_version + 1 WHERE table_name = '"
                    + table
                    + "'");
    if (!isDuringRead) {
      duringRead.run();
      duringRead = () -> fail("read a key");
    }

    assertThatThrownBy(() -> since(engine, position, table))
        .hasMessageContainingAll("cleaned up", "writeMode=replace", "CHANGE_RETENTION");
  }

  @Test
  void aPositionOfAnotherHistoryStopsTheRead() {
    needsStandIn();
    String table = numbered();
    String here = "6F9619FF-8B86-D011-B42D-00C04FC964F0:isochron";

    // Positions as users have stored them.
    assertThatCode(() -> since(engine, "mssql1:0:" + here, table)).doesNotThrowAnyException();
    assertThatCode(() -> since(as("azure"), "mssql1:0:2023-05-06T07:08:09:isochron", table))
        .doesNotThrowAnyException();
    assertThatThrownBy(() -> since(as("restored"), start(engine, table), table))
        .hasMessageContainingAll("restored", "writeMode=replace");
    assertThatThrownBy(() -> since(engine, "mssql1:0:" + here + "_copy", table))
        .hasMessageContaining("another database");
    assertThatThrownBy(() -> since(engine, "mssql1:999999:" + here, table))
        .hasMessageContaining("up to version 999999");
    assertThatThrownBy(() -> since(engine, "0/16B3748", table))
        .hasMessageContaining("is not one of");
  }

  @ParameterizedTest
  @CsvSource({
    "untracked, ALTER DATABASE [isochron] SET CHANGE_TRACKING = ON",
    "unversioned, ALTER DATABASE [isochron] SET ALLOW_SNAPSHOT_ISOLATION ON",
    "limited, GRANT VIEW CHANGE TRACKING ON [dbo].[%s] TO [limited]",
    "limited, GRANT VIEW ANY DATABASE",
    "replica, Connect to the primary",
    "babelfish, PostgreSQL port"
  })
  void whatIsMissingIsNamed(String account, String remedy) throws SQLException {
    needsStandIn();
    String table = numbered();

    assertThat(obstacles(as(account), table))
        .anyMatch(fault -> fault.remedy().contains(remedy.formatted(table)));
  }

  @Test
  void columnsThatCannotBeFollowedAreNamed() throws SQLException {
    String table = tracked("id SQL_VARIANT PRIMARY KEY, body NTEXT, fine NVARCHAR(MAX)");

    assertThat(obstacles(engine, table))
        .satisfiesExactly(
            key -> assertThat(key.problem()).contains("'id'", "sql_variant"),
            body -> assertThat(body.problem()).contains("'body'", "UPDATETEXT"));
  }

  @Test
  @Timeout(60)
  void aSnapshotBeginsWhenItIsTakenAndBlocksNoWriter() throws Exception {
    String table = numbered();
    try (MultiTableSnapshot snapshot =
        MultiTableSnapshot.take(
            as("isolated").pool(), List.of(described(table)), List.of(), List.of(), 1)) {
      server.execute("DELETE FROM " + table + " WHERE id = 1");
      try (Database planner = engine.open()) {
        assertThat(snapshot.borrow(ReadSpec.table(null, table).plan(planner)).count(table))
            .isEqualTo(6);
      }
    }
  }

  @Test
  void aKeyThatASnapshotHasDoesNotCountAsInsertedAfterIt() throws SQLException {
    String table = tracked("name NVARCHAR(9) COLLATE Latin1_General_CI_AS PRIMARY KEY", "N'x'");
    List<Table> tables = List.of(described(table));
    String position;
    try (ChangeLog log = logOf(engine);
        Database reader = engine.open()) {
      log.start(tables);
      server.execute("INSERT INTO " + table + " VALUES (N'a')");
      reader.session().preventReuse();
      reader.dialect().reads().beginSnapshot(reader.connection());
      position = log.positionIn(reader).orElseThrow();
    }

    server.execute("UPDATE " + table + " SET name = N'A' WHERE name = N'a'");

    assertThat(since(engine, position, table))
        .singleElement()
        .asString()
        .contains("only one of its spellings");
  }
}
