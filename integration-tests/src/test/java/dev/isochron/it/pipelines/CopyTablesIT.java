package dev.isochron.it.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isochron.cli.Main;
import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.pipeline.PipelineRun;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The CopyTables stage, and the command that runs it. */
@InCdap
class CopyTablesIT {
  private final TestServer postgres = Product.POSTGRESQL.server();
  private final TestServer mysql = Product.MYSQL.server();

  private static TestStage copy(String name, TestServer from, TestServer to, String tables) {
    return TestStage.copyTables(name, from, to, tables)
        .with("sourcePassword", "${" + from.product().id() + ".password}")
        .with("targetPassword", "${" + to.product().id() + ".password}");
  }

  @Test
  void tablesGoThereInTasksAndComeBackAfterAPreviewThatChangesNothing() throws IOException {
    String orders = postgres.table("id INT PRIMARY KEY, note VARCHAR(20), secret INT");
    postgres.execute(
        "INSERT INTO " + orders + " SELECT n, CONCAT('n', n), 1 FROM " + postgres.numbers(1000));
    String days =
        postgres.table("id INT PRIMARY KEY, at TIMESTAMP(6)", "1, '2024-03-10 02:30:00.123456'");
    String there = mysql.nameToDrop();
    String daysThere = mysql.table("id INT PRIMARY KEY, at DATETIME(6)", "2, NULL");
    String back = postgres.nameToDrop();
    String reference = postgres.newName();
    String own =
        """
        {"%s": {"targetTable": "%s", "where": "id < 900", "renameColumns": "note=label", "numSplits": 3},
         "%s": {"targetTable": "%s"}}"""
            .formatted(orders, there, days, daysThere);
    TestStage out =
        copy("out", postgres, mysql, orders + "," + days)
            .with("tableOptions", own)
            .with("referenceName", reference);
    TestStage home =
        copy("home", mysql, postgres, there)
            .with("targetTable", back)
            .with("numSplits", "2")
            .with("excludeColumns", "secret");
    TestStage seen =
        TestStage.copyTables("seen", postgres, mysql, orders).with("targetTable", there);

    assertThat(TestPipeline.of(seen).preview()).isEqualTo("COMPLETED");
    assertThat(mysql.tablesStarting(there)).doesNotContain(there);

    PipelineRun run =
        TestPipeline.of(out, home)
            .secret("postgresql.password", postgres.password())
            .secret("mysql.password", mysql.password())
            .complete();

    assertThat(mysql.rows("SELECT id, CAST(at AS CHAR) FROM " + daysThere + " ORDER BY id"))
        .containsExactly("1|2024-03-10 02:30:00.123456", "2|null");
    assertThat(postgres.rows("SELECT * FROM " + back + " ORDER BY id"))
        .hasSize(900)
        .isEqualTo(postgres.rows("SELECT id, note FROM " + orders + " WHERE id < 900 ORDER BY id"));
    TestPipeline.assertMetric(run, "out", "rows.read", 901);
    TestPipeline.assertMetric(run, "out", "rows.written", 901);
    TestPipeline.assertMetric(run, "out", "tables.copied", 2);
    TestPipeline.assertMetric(run, "home", "rows.written", 900);
    TestDataset target = new TestDataset(reference + ".target");
    assertThat(target.origins())
        .singleElement()
        .asString()
        .startsWith(reference + ".source ")
        .contains("{\"source\":\"%s.note\",\"destination\":\"%s.label\"}".formatted(orders, there));
    CdapClient cdap = SharedCdap.get().client();
    for (String path : List.of(target.path(), run.path() + "/logs")) {
      assertThat(cdap.get(path).orFail("read " + path).body())
          .doesNotContain(postgres.password(), mysql.password());
    }
  }

  @Test
  void aRefusedCommitFailsTheCommandsRunAndNoTableArrives(@TempDir Path folder) throws IOException {
    String fresh = postgres.table("id INT PRIMARY KEY", "1", "2");
    String clashing = postgres.table("id INT PRIMARY KEY", "0", "7", "8", "9");
    mysql.tableNamed(clashing, "id INT PRIMARY KEY", "8");
    Path job =
        Files.writeString(
            folder.resolve("job.conf"),
            "where = \"id > 1\"\ntables = [%s, {table = %s, where = \"id < 9\"}]"
                .formatted(fresh, clashing));
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();

    int code =
        Main.execute(
            new PrintWriter(out, true),
            new PrintWriter(err, true),
            "copy",
            "--from",
            postgres.urlWithAccount(),
            "--to",
            mysql.urlWithAccount(),
            "--job",
            job.toString(),
            "--json",
            "--cdap",
            SharedCdap.get().client().base().toString(),
            "--home",
            SharedCdap.get().home().toString());

    assertThat(code).as(err::toString).isEqualTo(1);
    JsonNode result = CdapClient.JSON.readTree(out.toString());
    assertThat(result.path("error").asText()).contains("Stage 'copy'", clashing, "8");
    assertThat(result.path("tables"))
        .extracting(table -> table.path("read") + " " + table.path("written"))
        .containsExactly("1 0", "3 0");
    assertThat(mysql.tablesStarting(fresh)).doesNotContain(fresh);
    assertThat(mysql.rows("SELECT id FROM " + clashing)).containsExactly("8");
    assertThat(out.toString() + err).doesNotContain(postgres.password(), mysql.password());
  }
}
