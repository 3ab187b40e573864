package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.table.Table;
import dev.isochron.it.servers.DriverVersion;
import dev.isochron.it.servers.Product;
import dev.isochron.postgresql.PostgresTypes;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The keys that PostgreSQL's log gives, and the tables that it can give them for. */
class PostgresChangesIT extends PostgresLogFixture {
  @Test
  void eachDriverHearsCommittedKeysOnceAndLeavesNothingBehind() {
    for (DriverVersion driver : DriverVersion.all(Product.POSTGRESQL)) {
      String table = server.table("a int, note text, b text, PRIMARY KEY (b, a)", "1, '', 'x'");
      ConnectionSpec spec = server.connectionSpec().through(server.driverClass());
      String name = server.newName();
      try (PostgresFollower follower = new PostgresFollower(spec, driver.loader(), name, table)) {
        follower.start();
        run("BEGIN; INSERT INTO %s VALUES (9, '', 'no'); ROLLBACK", table);
        run("INSERT INTO %1$s VALUES (2, '', 'y'); UPDATE %1$s SET a = 3 WHERE a = 1", table);
        assertThat(follower.round()).as("%s", driver).containsExactly("y|2", "x|1", "x|3");
        assertThat(follower.round()).isEmpty();

        run("SET LOCAL synchronous_commit = off; DELETE FROM %s WHERE a = 2", table);
        assertThat(follower.round()).containsExactly("y|2");
        follower.reopen();
        run("TRUNCATE %s", table);
        assertThat(follower.round()).containsExactly("it was truncated");
      }
      assertThat(server.count("pg_replication_slots WHERE slot_name ~ '" + name + "$'")).isZero();
      assertThat(server.count("pg_publication WHERE pubname ~ '" + name + "$'")).isZero();
    }
  }

  @Test
  void keysOfEveryTypeFindTheirRowsWhateverTheAccountsSettings() throws SQLException {
    String[][] types = KeyCases.ofPostgres(server);
    List<String> columns = IntStream.range(0, types.length).mapToObj(i -> "c" + i).toList();
    String table =
        server.table(
            String.join(
                    ", ",
                    columns.stream().map(c -> c + " " + types[columns.indexOf(c)][0]).toList())
                + ", n int, PRIMARY KEY (%s)".formatted(String.join(", ", columns)));
    String options =
        "-c DateStyle=German -c IntervalStyle=sql_standard -c extra_float_digits=-5 -c bytea_output=escape";
    try (PostgresFollower follower =
        follower(server.connectionSpec().property("options", options), table).start()) {
      for (int n : new int[] {1, 2}) {
        List<String> values = List.of(types).stream().map(type -> type[n]).toList();
        run("INSERT INTO %s VALUES (%s, %d)", table, String.join(", ", values), n);
      }
      follower.round();
      List<Integer> found = new ArrayList<>();
      Table described = follower.tables().get(0);
      List<ColumnMapping<?>> mappings = new ArrayList<>();
      List<String> conditions = new ArrayList<>();
      for (String column : columns) {
        mappings.add(PostgresTypes.map(described.column(column)));
        conditions.add(
            "%s::text = (?::%s)::text".formatted(column, types[columns.indexOf(column)][0]));
      }
      try (Database source = follower.pool.open();
          PreparedStatement query =
              source.prepare(
                  "SELECT n FROM " + table + " WHERE " + String.join(" AND ", conditions), 0)) {
        for (Object[] key : follower.keys) {
          for (int i = 0; i < key.length; i++) {
            mappings.get(i).bind(query, i + 1, key[i]);
          }
          ResultSet row = query.executeQuery();
          found.add(row.next() ? row.getInt(1) : null);
        }
      }
      assertThat(found).containsExactly(1, 2);
    }
  }

  @Test
  void aKeyThatIsToastedOrUnderAnotherIdentityIsHeard() {
    String toasted = server.table("id text PRIMARY KEY, n int");
    run("ALTER TABLE %s ALTER id SET STORAGE EXTERNAL", toasted);
    run("INSERT INTO %s VALUES (repeat('k', 2500), 0)", toasted);
    String full = server.table("id int PRIMARY KEY DEFERRABLE", "1");
    String indexed = server.table("id int PRIMARY KEY, n int NOT NULL", "7, 0");
    run("ALTER TABLE %s REPLICA IDENTITY FULL", full);
    run("CREATE UNIQUE INDEX %1$s_i ON %1$s (n, id)", indexed);
    run("ALTER TABLE %1$s REPLICA IDENTITY USING INDEX %1$s_i", indexed);
    try (PostgresFollower follower = following(toasted, full, indexed)) {
      run(
          "UPDATE %s SET n = 1; UPDATE %s SET id = 2; UPDATE %s SET id = 8",
          toasted, full, indexed);
      assertThat(follower.round()).containsExactly("k".repeat(2500), "1", "2", "7", "8");

      run(
          """
          CREATE UNIQUE INDEX %1$s_n ON %1$s (n); ALTER TABLE %1$s REPLICA IDENTITY USING INDEX %1$s_n;
          UPDATE %1$s SET id = 9; ALTER TABLE %1$s REPLICA IDENTITY DEFAULT""",
          indexed);
      assertThat(follower.round())
          .containsExactly("it was changed while it had another key or replica identity");

      run("ALTER TABLE %s REPLICA IDENTITY NOTHING", indexed);
      assertThatThrownBy(follower::round).hasMessageContaining("REPLICA IDENTITY DEFAULT");
      run("DELETE FROM %s", indexed);
    }
  }

  @Test
  void whatCannotBeFollowedIsNamedAndNeverPublished() throws SQLException {
    Map<String, String> remedies =
        Map.of(
            "ALTER TABLE %s REPLICA IDENTITY NOTHING", "REPLICA IDENTITY DEFAULT",
            "ALTER TABLE %1$s DROP CONSTRAINT %1$s_pkey, ADD PRIMARY KEY (id) DEFERRABLE",
                "REPLICA IDENTITY FULL",
            "ALTER TABLE %s SET UNLOGGED", "SET LOGGED",
            "ALTER TABLE %s DROP id, ADD id int GENERATED ALWAYS AS (1) STORED PRIMARY KEY",
                "generated column 'id'",
            "ALTER TABLE %s ALTER id TYPE regclass", "another object is renamed");
    for (Map.Entry<String, String> remedy : remedies.entrySet()) {
      String table = server.table(PLAIN, "1, ''");
      run(remedy.getKey(), table);
      try (PostgresFollower follower = follower(server.connectionSpec(), table)) {
        assertThat(follower.obstacles()).singleElement().asString().contains(remedy.getValue());
        assertThatThrownBy(follower::start).hasMessageContaining(remedy.getValue());
        run("DELETE FROM %s", table);
      }
    }
  }

  @Test
  void anAccountThatFollowsEachRemedyCanFollow() throws SQLException {
    String account = server.account("SELECT");
    String table = server.table(PLAIN);
    try (PostgresFollower follower =
        follower(server.connectionSpec().property("user", account), table)) {
      String replication = "ALTER ROLE " + account + " REPLICATION";
      String create = "GRANT CREATE ON DATABASE " + server.database() + " TO " + account;
      assertThat(follower.obstacles())
          .satisfiesExactly(
              fault -> assertThat(fault).contains(replication),
              fault -> assertThat(fault).contains(create),
              fault -> assertThat(fault).contains("only its owner"));
      run("%s; %s; ALTER TABLE %s OWNER TO %s", replication, create, table, account);
      assertThat(follower.obstacles()).isEmpty();
      follower.start();
      run("INSERT INTO %s VALUES (1)", table);
      assertThat(follower.round()).containsExactly("1");
    } finally {
      run("REVOKE CREATE ON DATABASE %s FROM %s", server.database(), account);
    }
  }

  @Test
  void partitionsAndHeirsCountAsTheirTable() throws SQLException {
    String parts = server.create("TABLE", "(" + PLAIN + ") PARTITION BY LIST (id)");
    String parent = server.table(PLAIN);
    String heir = server.create("TABLE", "(n int) INHERITS (" + parent + ")");
    run("CREATE TABLE %1$s_a PARTITION OF %1$s FOR VALUES IN (1)", parts);
    try (PostgresFollower follower = follower(server.connectionSpec(), parts, parent)) {
      assertThat(follower.obstacles())
          .singleElement()
          .asString()
          .contains(heir, "lacks the primary key");
      run("ALTER TABLE %s ADD PRIMARY KEY (id)", heir);
      List<String> versions = new ArrayList<>(List.of(follower.start().version()));
      run("CREATE TABLE %1$s_b (note text, id int PRIMARY KEY)", parts);
      run("ALTER TABLE %1$s ATTACH PARTITION %1$s_b FOR VALUES IN (2)", parts);
      versions.add(follower.version());
      follower.round();
      versions.add(follower.version());

      run(
          "INSERT INTO %1$s VALUES (1); UPDATE %1$s SET id = 2; INSERT INTO %2$s VALUES (5)",
          parts, heir);
      assertThat(follower.round()).containsExactly("1", "1", "2", "5");
      run("ALTER TABLE %1$s DETACH PARTITION %1$s_b", parts);
      assertThat(follower.version()).isNotEqualTo(versions.get(2));
      run("ALTER TABLE %1$s ATTACH PARTITION %1$s_b FOR VALUES IN (2)", parts);
      versions.add(follower.version());
      run("DROP TABLE %s_a", parts);
      versions.add(follower.version());
      assertThat(versions).doesNotHaveDuplicates();
    }
  }

  @Test
  void theVersionChangesJustWhenRowsMayHaveChangedUnlogged() throws SQLException {
    String mood = server.create("TYPE", "AS ENUM ('sad')");
    String table = server.table(PLAIN + ", moods " + mood + "[]");
    try (PostgresFollower follower = following(table)) {
      List<String> versions = new ArrayList<>(List.of(follower.version()));
      run("INSERT INTO %1$s VALUES (1); CREATE INDEX ON %1$s (note); ANALYZE %1$s", table);
      follower.round();
      assertThat(follower.version()).isEqualTo(versions.get(0));
      for (String change :
          List.of(
              "ALTER TABLE %1$s ALTER note TYPE text USING 'other'",
              "ALTER TABLE %1$s DROP note, ADD note text",
              "ALTER TYPE %2$s RENAME VALUE 'sad' TO 'blue'",
              "ALTER PUBLICATION %3$s DROP TABLE %1$s; ALTER PUBLICATION %3$s ADD TABLE %1$s",
              "DROP TABLE %1$s; CREATE TABLE %1$s (" + PLAIN + ")")) {
        run(change, table, mood, follower.slot());
        versions.add(follower.version());
      }
      assertThat(versions).doesNotHaveDuplicates();
    }
  }

  @Test
  void aNewTableWaitsForTheTransactionThatWroteIt() throws Exception {
    String added = server.table(PLAIN);
    try (PostgresFollower follower = following(server.table(PLAIN));
        Connection open = inTransaction("INSERT INTO " + added + " VALUES (1)")) {
      follower.names.add(added);
      CompletableFuture<?> round = CompletableFuture.supplyAsync(follower::round);
      await("pg_stat_activity WHERE application_name = 'Isochron' AND query = 'ROLLBACK'");
      run("INSERT INTO %s VALUES (2)", added);
      Thread.sleep(200);
      assertThat(round).isNotDone();
      open.commit();
      round.get();
      run("INSERT INTO %s VALUES (3)", added);
      assertThat(follower.round()).containsExactly("3");
    }
  }
}
