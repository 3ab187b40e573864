package dev.isochron.it.conformance;

import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.STRING;
import static dev.isochron.it.engine.Fields.row;
import static dev.isochron.it.engine.Fields.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.it.engine.Route;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Rejected records that are longer than any text that Redshift has. */
@Tag("stand-in")
class RedshiftRejectsIT extends TappedRedshift {
  private static final Schema PAIR = schema("id", INT, "v", STRING);

  /** 160,000 bytes, so that the columns end inside a character. */
  private static final String LONG_TEXT = "😀".repeat(40_000);

  /** As releases have created it. Never change it. */
  private static final String FORMAT_1 =
      "load_id VARCHAR(256) NOT NULL, task_number BIGINT NOT NULL, reject_number BIGINT NOT NULL,"
          + " format_version BIGINT NOT NULL, run_id VARCHAR(256), rejected_at TIMESTAMPTZ, stage_name VARCHAR(4000),"
          + " column_name VARCHAR(4000), reason VARCHAR(4000), record_json VARCHAR(65535),"
          + " PRIMARY KEY (load_id, task_number, reject_number)";

  /** The same for format 2. */
  private static final String FORMAT_2 =
      FORMAT_1.replace(
          " PRIMARY KEY",
          IntStream.rangeClosed(2, 16)
              .mapToObj(n -> " record_json_" + n + " VARCHAR(65535),")
              .collect(Collectors.joining("", "", " PRIMARY KEY")));

  private void assertHoldsTheLongRecord(String rejects) {
    String where = " FROM " + rejects + " WHERE format_version = 2";
    assertThat(server.rows("SELECT record_json, record_json_2, record_json_3" + where))
        .map(row -> row.replace("|", ""))
        .containsExactly("{\"id\":2,\"v\":\"" + LONG_TEXT + "\"}");
  }

  @ParameterizedTest
  @EnumSource(Route.class)
  void aLongRecordIsKeptWholeInFurtherColumns(Route route) {
    String table = server.table("id INT, v VARCHAR(1)");
    String rejects = server.nameToDrop();
    engine
        .by(route)
        .run(
            LoadSpec.into(null, table)
                .mode(route == Route.BATCHES ? LoadSpec.Mode.DIRECT : LoadSpec.Mode.ATOMIC)
                .rejectTable(rejects)
                .maxRejects(2),
            List.of(row(PAIR, 1, "a"), row(PAIR, 2, LONG_TEXT), row(PAIR, 3, "ab")));
    assertThat(server.rows("SELECT id FROM " + table)).containsExactly("1");
    assertHoldsTheLongRecord(rejects);
    assertThat(
            server.rows(
                "SELECT record_json FROM "
                    + rejects
                    + " WHERE format_version = 1 AND record_json_2 IS NULL"))
        .containsExactly("{\"id\":3,\"v\":\"ab\"}");
  }

  @Test
  void aTableOfFormatOneTakesWhatFitsAndNamesTheColumnsThatItLacks() {
    String rejects = server.table(FORMAT_1);
    LoadSpec load = LoadSpec.into(null, server.table("id INT, v VARCHAR(1)")).rejectTable(rejects);
    engine.run(load, List.of(row(PAIR, 1, "ab")));
    assertThatThrownBy(() -> engine.run(load, List.of(row(PAIR, 2, LONG_TEXT))))
        .hasMessageContainingAll(
            "is longer than 1 bytes",
            "the columns record_json_2 to record_json_3 of type VARCHAR(65535)");
    assertThat(server.rows("SELECT format_version, record_json FROM " + rejects))
        .containsExactly("1|{\"id\":1,\"v\":\"ab\"}");

    server.execute("ALTER TABLE " + rejects + " ADD COLUMN record_json_2 VARCHAR(65535)");
    server.execute("ALTER TABLE " + rejects + " ADD COLUMN record_json_3 VARCHAR(65535)");
    engine.run(load, List.of(row(PAIR, 2, LONG_TEXT)));
    assertHoldsTheLongRecord(rejects);
  }

  @Test
  void aTableOfFormatTwoKeepsItsRowsAndTakesMore() {
    String rejects = server.table(FORMAT_2);
    server.execute(
        "INSERT INTO "
            + rejects
            + " (load_id, task_number, reject_number, format_version, record_json, record_json_2)"
            + " VALUES ('earlier', 0, 1, 2, '{\"id\":1,', '\"v\":\"ab\"}')");

    engine.run(
        LoadSpec.into(null, server.table("id INT, v VARCHAR(1)")).rejectTable(rejects),
        List.of(row(PAIR, 2, LONG_TEXT)));

    assertThat(
            server.rows(
                "SELECT record_json || record_json_2 || COALESCE(record_json_3, '') FROM "
                    + rejects
                    + " WHERE format_version = 2"))
        .containsExactlyInAnyOrder(
            "{\"id\":1,\"v\":\"ab\"}", "{\"id\":2,\"v\":\"" + LONG_TEXT + "\"}");
  }
}
