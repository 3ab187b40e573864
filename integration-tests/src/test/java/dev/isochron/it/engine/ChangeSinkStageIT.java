package dev.isochron.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import dev.isochron.it.standins.CdapStandIn;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A sink with an operationField on a real PostgreSQL, with a stand-in for CDAP. */
class ChangeSinkStageIT {
  private static final Schema TEXT = Schema.nullableOf(Schema.of(Schema.Type.STRING));
  private static final Schema CHANGE =
      Schema.recordOf(
          "change",
          Schema.Field.of("op", TEXT),
          Schema.Field.of("id", TEXT),
          Schema.Field.of("v", TEXT));

  private final TestServer postgres = Product.POSTGRESQL.server();
  private final Map<String, String> sink = new HashMap<>(postgres.stageProperties());

  private String target(String keyType) {
    String table =
        postgres.table(
            "id " + keyType + " PRIMARY KEY, v text NOT NULL",
            "'a', 'old'",
            "'b', 'old'",
            "'c', 'old'");
    sink.putAll(Map.of("tableName", table, "operationField", "op"));
    return table;
  }

  private String anyCase() {
    return "text COLLATE "
        + postgres.create(
            "COLLATION", "(provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
  }

  /** Each is an operation, an id and perhaps a value. */
  private void write(String... changes) throws Exception {
    CdapStandIn cdap = new CdapStandIn();
    cdap.validateSink(sink, CHANGE);
    cdap.write(
        sink,
        Stream.of(changes)
            .map(change -> change.split(" "))
            .map(
                words ->
                    StructuredRecord.builder(CHANGE)
                        .set("op", words[0].equals("NULL") ? null : words[0])
                        .set("id", words[1])
                        .set("v", words.length > 2 ? words[2] : null)
                        .build())
            .toList());
  }

  private List<String> rows(String table) {
    return postgres.rows("SELECT id, v FROM " + table + " ORDER BY id");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anAtomicLoadDeletesFirstAndStopsAtAKeyThatIsBothDeletedAndUpserted(
      boolean isSpooled, @TempDir Path spool) throws Exception {
    String table = target(anyCase());
    if (isSpooled) {
      sink.put("spoolLocation", spool.toString());
    }

    write("upsert A new", "delete a", "delete b", "delete never", "upsert d new");
    assertThat(rows(table)).containsExactly("A|new", "c|old", "d|new");

    assertThatThrownBy(() -> write("delete c", "upsert e new", "upsert d newer", "delete d"))
        .hasMessageContainingAll("id='d'", "both deleted and upserted");
    assertThat(rows(table)).containsExactly("A|new", "c|old", "d|new");

    write("delete c", "delete c");
    assertThat(rows(table)).containsExactly("A|new", "d|new");
  }

  @Test
  void aChangeDoesNotReachARowByAnotherSpelling() {
    String table = target(anyCase());

    for (String change : List.of("upsert A new", "delete A")) {
      assertThatThrownBy(() -> write(change))
          .hasMessageContainingAll("id='a'", "isochron.changes=replace");
    }
    assertThat(rows(table)).containsExactly("a|old", "b|old", "c|old");
  }

  @Test
  void anAccountThatCannotCreateTablesSpools() throws Exception {
    String table = target("text");
    String account = postgres.account("SELECT, INSERT, UPDATE, DELETE", table);
    sink.put("user", account);
    assertThat(
            postgres.rows(
                "SELECT has_schema_privilege('" + account + "', current_schema(), 'CREATE')"))
        .containsExactly("f");

    write("delete a", "upsert b new");
    assertThat(rows(table)).containsExactly("b|new", "c|old");
  }

  @Test
  void aDirectLoadKeepsTheRecordsOrder() throws Exception {
    String table = target("text");
    sink.put("loadMode", "direct");

    write("delete a", "upsert a new", "upsert b new", "delete b");
    assertThat(rows(table)).containsExactly("a|new", "c|old");
  }

  @Test
  void aCreatedTableHasNoColumnForTheOperation() throws Exception {
    String table = postgres.nameToDrop();
    sink.putAll(
        Map.of(
            "tableName",
            table,
            "operationField",
            "OP",
            "operationName",
            "insert",
            "createTable",
            "true",
            "relationTableKey",
            "id"));

    write("upsert a new", "delete b");
    assertThat(postgres.rows("SELECT * FROM " + table)).containsExactly("a|new");
  }

  @Test
  void anyOtherOperationStopsTheRun() {
    String table = target("text");

    for (String other : List.of("insert", "DELETE", "NULL")) {
      assertThatThrownBy(() -> write("delete a", other + " b new"))
          .hasMessageContainingAll(other, "neither upsert nor delete");
    }
    assertThat(rows(table)).containsExactly("a|old", "b|old", "c|old");
  }

  @Test
  void settingsThatContradictTheFieldAreRefused() {
    target("text");
    sink.putAll(
        Map.of("operationField", "kind", "operationName", "delete", "writeMode", "replace"));
    assertThatThrownBy(this::write)
        .hasMessageContainingAll("'operationName' is delete", "'writeMode' is replace");

    sink.keySet().removeAll(List.of("operationName", "writeMode"));
    assertThatThrownBy(this::write)
        .hasMessageContaining("'kind' matches no single field of [op, id, v]");
  }

  @Test
  void theArgumentThatStartsAgainReplacesNothingWithoutASourceThatHeardIt() throws Exception {
    String table = target("text");
    CdapStandIn cdap = new CdapStandIn().argument("isochron.changes", "replace");
    cdap.validateSink(sink, CHANGE);

    cdap.write(sink, List.of());
    assertThat(rows(table)).hasSize(3);
  }
}
