package dev.isochron.it.engine;

import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.row;
import static dev.isochron.it.engine.Fields.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import io.cdap.cdap.api.data.format.StructuredRecord;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What an account that owns nothing, and may not see everything, reads and loads on PostgreSQL. */
class RestrictedAccountIT {
  private static final List<StructuredRecord> ONE_ROW = List.of(row(schema("id", INT), 1));

  private final TestServer server = Product.POSTGRESQL.server();
  private String role;
  private Engine engine;

  @BeforeEach
  void createAccount() {
    role = server.create("ROLE", "LOGIN PASSWORD 'guest-word'");
    engine =
        new Engine(
            ConnectionSpec.to(server.url())
                .property("user", role)
                .property("password", "guest-word")
                .through(server.driverClass()));
  }

  private String tableThatShowsThreeOfTen() {
    String table = server.table("id int PRIMARY KEY");
    server.execute(
        """
        INSERT INTO %1$s SELECT generate_series(1, 10); GRANT SELECT ON %1$s TO %2$s;
        ALTER TABLE %1$s ENABLE ROW LEVEL SECURITY; CREATE POLICY few ON %1$s USING (id <= 3)"""
            .formatted(table, role));
    return table;
  }

  @Test
  void rowSecurityStopsAReadUnlessTheUserAcceptsIt() {
    String table = tableThatShowsThreeOfTen();

    for (ReadSpec spec :
        List.of(ReadSpec.table(null, table), ReadSpec.query("SELECT id FROM " + table))) {
      assertThatThrownBy(() -> engine.plan(spec))
          .hasMessageContainingAll(table, "row security", "onHiddenData");
      assertThat(engine.read(spec.allowingHiddenData(), "id")).containsExactlyInAnyOrder(1, 2, 3);
    }
    assertThat(new Engine(server).read(ReadSpec.table(null, table))).as("its owner").hasSize(10);
  }

  @Test
  void rowSecurityInsideAFunctionStopsTheReadToo() {
    String function =
        server.create(
            "FUNCTION",
            "() RETURNS SETOF int LANGUAGE plpgsql AS $$ BEGIN RETURN QUERY SELECT id FROM "
                + tableThatShowsThreeOfTen()
                + "; END $$");

    assertThatThrownBy(() -> engine.read(ReadSpec.query("SELECT " + function + "() AS id")))
        .hasMessageContainingAll("row-level security");
  }

  @Test
  void rowSecurityStopsAReplaceThatWouldKeepHiddenRows() {
    String table = tableThatShowsThreeOfTen();
    String schema = server.newSchema();
    server.execute(
        "GRANT ALL ON "
            + table
            + " TO "
            + role
            + "; GRANT ALL ON SCHEMA "
            + schema
            + " TO "
            + role);

    assertThatThrownBy(
            () -> engine.run(LoadSpec.into(null, table).stagingSchema(schema).replacing(), ONE_ROW))
        .hasMessageContainingAll(table, "hidden from this user");
    assertThat(server.count(table)).isEqualTo(10);
  }

  @Test
  void anAccountThatCannotStageStopsBeforeTheFirstRow() {
    String table = server.table("id int");
    server.execute("GRANT SELECT, INSERT ON " + table + " TO " + role);

    assertThatThrownBy(() -> engine.prepare(LoadSpec.into(null, table)))
        .hasMessageContainingAll(table, "cannot be atomic", "loadMode=direct");
    engine.run(LoadSpec.into(null, table).mode(LoadSpec.Mode.DIRECT), ONE_ROW);
    assertThat(server.count(table)).isOne();
  }

  @Test
  void anAccountThatCannotMoveTheSequenceStopsBeforeTheFirstRow() {
    String table = server.table("id serial");
    server.execute("GRANT SELECT, INSERT ON " + table + " TO " + role);
    LoadSpec spec = LoadSpec.into(null, table).mode(LoadSpec.Mode.DIRECT);

    assertThatThrownBy(() -> engine.prepare(spec))
        .hasMessageContainingAll(table + "_id_seq", "advanceSequences");
    engine.run(spec.leavingSequences(), ONE_ROW);
    assertThat(server.count(table)).isOne();
  }

  @Test
  void selectIsEnoughToSeeAnotherUsersTransaction() throws SQLException {
    String table = server.table("id int PRIMARY KEY", "5000");
    server.execute("GRANT SELECT ON " + table + " TO " + role);
    ReadSpec spec = ReadSpec.table(null, table).incrementalColumn("id");

    try (Connection slow = DriverManager.getConnection(server.urlWithAccount());
        Statement statement = slow.createStatement()) {
      slow.setAutoCommit(false);
      statement.execute("INSERT INTO " + table + " VALUES (1)");
      assertThat(engine.read(spec, "id")).containsExactly(5000);
      slow.commit();
    }
    assertThat(engine.readOn(spec).get(0))
        .map(row -> row.record().<Integer>get("id"))
        .containsExactly(1);
  }
}
