package dev.isochron.it.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import org.junit.jupiter.api.Test;

/** CDAP's own JavaScript transform, in the embedded CDAP. */
@InCdap
class JavaScriptIT {
  private static final String WORDS =
      """
      {"type": "record", "name": "words", "fields": [
        {"name": "id", "type": "int"},
        {"name": "words", "type": {"type": "array", "items": "string"}}]}
      """;
  private static final String NOTE =
      """
      {"type": "record", "name": "note", "fields": [
        {"name": "id", "type": "int"}, {"name": "note", "type": "string"}]}
      """;

  private static TestStage script(String name, String record, String schema) {
    return TestStage.of(name, "transform", "JavaScript")
        .with(
            "script", "function transform(row, emitter, context) { emitter.emit(" + record + ") }")
        .with("schema", schema);
  }

  @Test
  void scriptsRunAndPassArraysOn() {
    TestServer postgres = Product.POSTGRESQL.server();
    String from = postgres.table("id int NOT NULL, note text NOT NULL", "1, 'a b c'", "2, 'é'");
    String to = postgres.table("id int, note text");

    TestPipeline.of(
            TestStage.source("in", postgres).with("tableName", from),
            script("split", "{id: row.id, words: row.note.split(' ')}", WORDS),
            script("join", "{id: row.id * 10, note: row.words.reverse().join('-')}", NOTE),
            TestStage.sink("out", postgres, to))
        .complete();

    assertThat(postgres.rows("SELECT id || ' ' || note FROM " + to))
        .containsExactlyInAnyOrder("10 c-b-a", "20 é");
  }
}
