package dev.isochron.it.pipelines;

import static dev.isochron.it.pipelines.TestStage.saboteur;
import static dev.isochron.it.pipelines.TestStage.sink;
import static dev.isochron.it.pipelines.TestStage.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.cli.cdap.Pause;
import dev.isochron.cli.pipeline.PipelineRun;
import dev.isochron.it.probe.Saboteur;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes in real CDAP, with the position in the namespace's file set. */
@InCdap
class ChangesPipelineIT {
  private final TestServer postgres = Product.POSTGRESQL.server();
  private final TestServer mysql = Product.MYSQL.server();
  private final String columns = "id int PRIMARY KEY, v varchar(10) NOT NULL";
  private final String from = postgres.table(columns, "1, 'a'", "2, 'b'", "3, 'c'");
  private final String to = mysql.table(columns);
  private final String published = "pg_publication_tables WHERE tablename = '" + from + "'";

  private List<String> target() {
    return mysql.rows("SELECT id, v FROM " + to + " ORDER BY id");
  }

  private List<String> confirmed() {
    return postgres.rows(
        "SELECT confirmed_flush_lsn FROM pg_replication_slots WHERE slot_name IN (SELECT pubname FROM "
            + published
            + ")");
  }

  @Test
  void mysqlFollowsPostgresqlThroughAFailedRun(@TempDir Path folder) {
    Sabotage sabotage = new Sabotage(folder);
    TestPipeline pipeline =
        TestPipeline.of(
            source("in", postgres)
                .with("tableName", from)
                .with("readMode", "changes")
                .with("operationField", "op"),
            saboteur(folder),
            sink("out", mysql, to).with("operationField", "op"));
    try {
      pipeline.complete();
      assertThat(target()).containsExactly("1|a", "2|b", "3|c");
      List<String> first = confirmed();
      assertThat(first).hasSize(1);

      postgres.execute(
          "UPDATE %1$s SET v = 'x' WHERE id = 1; DELETE FROM %1$s WHERE id = 2; UPDATE %1$s SET id = 4 WHERE id = 3"
              .formatted(from));
      sabotage.order(Saboteur.FAIL, 4);
      PipelineRun failed = pipeline.run();
      assertThat(failed.status()).isEqualTo("FAILED");
      assertThat(Pause.until(() -> failed.log().contains("Sabotaged"), Duration.ofSeconds(30)))
          .as(failed::failureCause)
          .isTrue();
      assertThat(target()).containsExactly("1|a", "2|b", "3|c");
      assertThat(confirmed()).isEqualTo(first);

      sabotage.cancel();
      pipeline.complete();
      assertThat(target()).containsExactly("1|x", "4|c");
      assertThat(confirmed()).hasSize(1).isNotEqualTo(first);
    } finally {
      for (String name : postgres.rows("SELECT pubname FROM " + published)) {
        postgres.execute(
            "SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE NOT active AND slot_name = '"
                + name
                + "'");
        postgres.execute("DROP PUBLICATION " + name);
      }
    }
  }

  @Test
  void postgresqlFollowsMysql() {
    String orders = mysql.table(columns, "1, 'a'", "2, 'b'", "3, 'c'");
    String copy = postgres.table(columns);
    TestPipeline pipeline =
        TestPipeline.of(
            source("in", mysql)
                .with("tableName", orders)
                .with("readMode", "changes")
                .with("operationField", "op"),
            sink("out", postgres, copy).with("operationField", "op"));
    pipeline.complete();

    mysql.execute("DELETE FROM " + orders + " WHERE id = 2");
    mysql.execute("UPDATE " + orders + " SET id = 4, v = 'x' WHERE id = 3");
    pipeline.complete();

    assertThat(postgres.rows("SELECT id, v FROM " + copy + " ORDER BY id"))
        .containsExactly("1|a", "4|x");
  }
}
