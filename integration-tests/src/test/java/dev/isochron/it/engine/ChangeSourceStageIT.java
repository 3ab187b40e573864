package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import dev.isochron.it.standins.CdapStandIn;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A source with readMode=changes on a real PostgreSQL, with a stand-in for CDAP. */
class ChangeSourceStageIT {
  private final TestServer postgres = Product.POSTGRESQL.server();
  private final String columns = "v text NOT NULL UNIQUE, id int PRIMARY KEY";
  private final String from = postgres.table(columns, "'a', 1", "'b', 2", "'c', 3");
  private final String to = postgres.table(columns);
  private final Map<String, String> source = new HashMap<>(postgres.stageProperties());
  private final Map<String, String> sink = new HashMap<>(postgres.stageProperties());

  @TempDir Path state;
  @TempDir Path otherState;

  @BeforeEach
  void configure() {
    source.putAll(
        Map.of(
            "tableName",
            from,
            "readMode",
            "changes",
            "operationField",
            "op",
            "stateLocation",
            state.toString()));
    sink.putAll(Map.of("tableName", to, "operationField", "op"));
  }

  @AfterEach
  void release() throws Exception {
    sink.remove("relationTableKey");
    if (Files.exists(state.resolve("test"))) {
      assertThat(run("release")).isEmpty();
    }
  }

  private List<String> run(String request) throws Exception {
    CdapStandIn cdap = new CdapStandIn().argument("isochron.changes", request);
    return textOf(cdap.read(source, records -> cdap.write(sink, records)));
  }

  /** The sink commits, and then the run fails. */
  private void fail(String request) {
    CdapStandIn cdap = new CdapStandIn().argument("isochron.changes", request);
    assertThatThrownBy(
            () ->
                cdap.read(
                    source,
                    records -> {
                      cdap.write(sink, records);
                      throw new IOException("Sabotaged");
                    }))
        .hasMessage("Sabotaged");
  }

  private static List<String> textOf(List<StructuredRecord> records) {
    return records.stream()
        .map(each -> each.get("op") + " " + each.get("id") + " " + each.get("v"))
        .toList();
  }

  private List<String> target() {
    return postgres.rows("SELECT id, v FROM " + to + " ORDER BY id");
  }

  private String saved() throws IOException {
    try (Stream<Path> files = Files.list(state.resolve("test"))) {
      List<Path> all = files.toList();
      assertThat(all).hasSize(1);
      return Files.readString(all.get(0));
    }
  }

  private List<String> slot() throws IOException {
    String reader = saved().replaceFirst("(?s).*\"reader\":\"(\\w+)\".*", "$1");
    return postgres.rows(
        "SELECT confirmed_flush_lsn FROM pg_replication_slots WHERE slot_name = '" + reader + "'");
  }

  private long publications() {
    return postgres.count("pg_publication_tables WHERE tablename = '" + from + "'");
  }

  @Test
  void thePositionAndTheSlotMoveOnlyAfterSuccess() throws Exception {
    assertThat(run("")).containsExactly("upsert 1 a", "upsert 2 b", "upsert 3 c");
    postgres.execute(
        "UPDATE %1$s SET v = 'x' WHERE id = 1; DELETE FROM %1$s WHERE id = 2; UPDATE %1$s SET id = 4 WHERE id = 3"
            .formatted(from));
    String position = saved();
    List<String> slot = slot();

    // Here the changed key's old row must go before its unique value comes again.
    sink.put("loadMode", "direct");
    fail("");
    assertThat(saved()).isEqualTo(position);
    assertThat(slot()).hasSize(1).isEqualTo(slot);

    sink.remove("loadMode");
    assertThat(run(""))
        .containsExactlyInAnyOrder("delete 2 null", "delete 3 null", "upsert 1 x", "upsert 4 c");
    assertThat(target()).containsExactly("1|x", "4|c");
    assertThat(saved()).isNotEqualTo(position);
    assertThat(slot()).hasSize(1).isNotEqualTo(slot);
  }

  @Test
  void aRowThatAFailedFirstRunDeliveredIsStillDeleted() throws Exception {
    fail("");
    postgres.execute("DELETE FROM " + from + " WHERE id = 2");

    assertThat(run("")).containsExactly("upsert 1 a", "upsert 3 c");
    assertThat(run("")).containsExactly("delete 2 null");
    assertThat(target()).containsExactly("1|a", "3|c");
  }

  @Test
  void aTruncateStopsEveryRunUntilOneHasStartedAgain() throws Exception {
    run("");
    postgres.execute("TRUNCATE %1$s; INSERT INTO %1$s VALUES ('z', 9)".formatted(from));

    assertThatThrownBy(() -> run(""))
        .hasMessageContainingAll("Any row of table", "isochron.changes=replace");
    assertThatThrownBy(
            () ->
                new CdapStandIn()
                    .argument("isochron.changes", "replace")
                    .read(
                        source,
                        records -> {
                          throw new IOException("Sabotaged");
                        }))
        .hasMessage("Sabotaged");
    assertThatThrownBy(() -> run(""))
        .hasMessageContainingAll("has no position", "isochron.changes=replace");
    assertThat(target()).hasSize(3);

    run("replace");
    assertThat(target()).containsExactly("9|z");
    postgres.execute("INSERT INTO " + from + " VALUES ('y', 8)");
    assertThat(run("")).contains("upsert 8 y");
  }

  @Test
  void aLostPositionNamesThePipelinesRemedyAndAReleaseLeavesNothing() throws Exception {
    run("");
    postgres.execute(
        "SELECT pg_drop_replication_slot(pubname) FROM pg_publication_tables WHERE tablename = '"
            + from
            + "'");

    assertThatThrownBy(() -> run(""))
        .hasMessageContaining("isochron.changes=reread")
        .hasMessageNotContaining("writeMode");
    assertThat(run("reread")).hasSize(3);
    assertThat(slot()).hasSize(1);

    assertThat(run("release")).isEmpty();
    assertThat(slot()).isEmpty();
    assertThat(publications()).isZero();
    assertThat(target()).hasSize(3);
    assertThatThrownBy(() -> run("")).hasMessageContaining("it was released");
    assertThatThrownBy(() -> run("restart")).hasMessageContaining("Use replace, reread or release");
  }

  @Test
  void aColumnThatEarlierRunsLeftOutStopsTheRun() throws Exception {
    source.put("schema", Fields.schema("id", Fields.INT).toString());
    new CdapStandIn().read(source, records -> assertThat(records).hasSize(3));
    source.remove("schema");

    assertThatThrownBy(() -> run("")).hasMessageContainingAll("[v]", "isochron.changes=replace");
  }

  @Test
  void aTargetThatEarlierRunsDidNotFillStopsTheRun() throws Exception {
    run("");
    String other = postgres.nameToDrop();
    sink.putAll(Map.of("tableName", other, "createTable", "true", "relationTableKey", "id"));

    assertThatThrownBy(() -> run("")).hasMessageContainingAll(other, "only the latest changes");
    assertThat(postgres.tablesStarting(other)).isEmpty();
    postgres.execute("CREATE TABLE " + other + " (" + columns + ")");
    assertThatThrownBy(() -> run("")).hasMessageContainingAll(other, "only the latest changes");

    run("reread");
    postgres.execute("DELETE FROM " + from + " WHERE id = 1");
    run("");
    assertThat(postgres.rows("SELECT id FROM " + other)).containsExactlyInAnyOrder("2", "3");
  }

  @Test
  void aSinkMustGoByTheSourcesKey() {
    sink.put("relationTableKey", "v");

    assertThatThrownBy(() -> run("")).hasMessageContainingAll("by [v]", "go by [id]");
    assertThat(target()).isEmpty();
  }

  @Test
  void theRowsOfAnIncrementalSourceAreNotReplaced() throws Exception {
    run("");
    Map<String, String> incremental = new HashMap<>(postgres.stageProperties());
    incremental.putAll(
        Map.of(
            "tableName", from, "incrementalColumn", "id", "stateLocation", otherState.toString()));
    CdapStandIn cdap = new CdapStandIn().argument("isochron.changes", "replace");
    cdap.stage("newest").read(incremental, records -> {});

    assertThatThrownBy(() -> cdap.stage("test").read(source, records -> cdap.write(sink, records)))
        .hasMessageContainingAll("incremental source", "reread");
    assertThat(target()).hasSize(3);
  }

  @Test
  void aKeyThatTheTargetCannotHoldMayComeAndGo() throws Exception {
    postgres.execute("ALTER TABLE " + to + " ALTER id TYPE smallint");
    run("");
    postgres.execute(
        "INSERT INTO %1$s VALUES ('d', 65537); UPDATE %1$s SET id = 4 WHERE v = 'd'"
            .formatted(from));

    assertThat(run("")).contains("delete 65537 null");
    assertThat(target()).containsExactly("1|a", "2|b", "3|c", "4|d");
  }

  @Test
  void validationAndAPreviewHoldNothing() throws Exception {
    Schema text = Schema.of(Schema.Type.STRING);
    List<Schema.Field> fields =
        List.of(
            Schema.Field.of("v", Schema.nullableOf(text)),
            Schema.Field.of("id", Schema.of(Schema.Type.INT)),
            Schema.Field.of("op", text));

    assertThat(new CdapStandIn().outputSchema(source).getFields()).hasToString(fields.toString());
    source.put(
        "schema",
        Schema.recordOf("saved", Schema.Field.of("v", text), fields.get(1), fields.get(2))
            .toString());
    assertThat(new CdapStandIn().outputSchema(source).getFields()).hasToString(fields.toString());
    assertThat(textOf(new CdapStandIn().preview().read(source, records -> {})))
        .containsExactly("upsert 1 a", "upsert 2 b", "upsert 3 c");
    assertThat(publications()).isZero();
    assertThat(state).isEmptyDirectory();
  }

  @Test
  void validationNamesEveryObstacle() {
    source.putAll(Map.of("tableName", postgres.table("id int, op text")));
    assertThatThrownBy(() -> new CdapStandIn().outputSchema(source))
        .hasMessageContainingAll("has no primary key", "a name that no column has");

    source.putAll(
        Map.of("tableName", from, "schema", Fields.schema("v", Fields.STRING).toString()));
    assertThatThrownBy(() -> new CdapStandIn().outputSchema(source))
        .hasMessageContaining("leaves out column 'id'");

    source.putAll(
        Map.of(
            "tableName",
            "",
            "importQuery",
            "SELECT 1",
            "incrementalColumn",
            "id",
            "operationField",
            ""));
    assertThatThrownBy(() -> new CdapStandIn().outputSchema(source))
        .hasMessageContainingAll(
            "'importQuery' cannot be used",
            "'incrementalColumn' cannot be used",
            "'operationField' has no value");
  }
}
