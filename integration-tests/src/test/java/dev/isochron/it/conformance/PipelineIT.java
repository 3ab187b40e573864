package dev.isochron.it.conformance;

import static dev.isochron.it.engine.Fields.DATE;
import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.STAMP;
import static dev.isochron.it.engine.Fields.STRING;
import static dev.isochron.it.engine.Fields.schema;
import static dev.isochron.it.pipelines.TestStage.probe;
import static dev.isochron.it.pipelines.TestStage.sink;
import static dev.isochron.it.pipelines.TestStage.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isochron.it.pipelines.InCdap;
import dev.isochron.it.pipelines.TestPipeline;
import dev.isochron.it.servers.Flavor;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged JARs in real CDAP, whose JVM is in Sao Paulo. */
@InCdap
class PipelineIT extends Scenarios {
  @Test
  void theDatabasesOwnSourceAndSinkCopyATableInTwoSplits(@TempDir Path folder) throws IOException {
    assumeTrue(product.hasOwnStages(), "has no stages of its own");
    String clock = product.flavor() == Flavor.MYSQL ? "DATETIME(6)" : "TIMESTAMP(6)";
    String columns = "id INT PRIMARY KEY, d DATE, v " + clock + ", s VARCHAR(9)";
    String from =
        server.table(
            columns,
            "1, '0001-01-01', '2018-11-04 00:15:00.000001', 'é'",
            "2, '2018-11-04', '1969-12-31 23:59:58.499999', NULL");
    String inBulk = server.table(columns);
    String inBatches = server.table(columns);
    Path seen = folder.resolve("seen.txt");
    Schema saved = schema("id", INT, "d", DATE, "v", STAMP, "s", STRING);

    TestPipeline.of(
            source("in", server)
                .with("tableName", from)
                .with("numSplits", "2")
                .with("schema", saved.toString()),
            probe(seen),
            sink("bulk", server, inBulk).with("bulkLoad", "true"))
        .and(probe(seen), sink("batches", server, inBatches).with("bulkLoad", "false"))
        .complete();

    assertThat(Files.readAllLines(seen))
        .containsExactlyInAnyOrder("1|-719162|1541290500000001|é", "2|17839|-1500001|null");
    for (String to : List.of(inBulk, inBatches)) {
      assertThat(server.count(to)).isEqualTo(2);
      assertThat(
              server.count(
                  from
                      + " a, "
                      + to
                      + " b WHERE a.id = b.id AND a.d = b.d AND a.v = b.v AND COALESCE(a.s, '-') = COALESCE(b.s, '-')"))
          .isEqualTo(2);
    }
  }
}
