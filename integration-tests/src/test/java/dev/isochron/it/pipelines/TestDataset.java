package dev.isochron.it.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.Pause;
import dev.isochron.cli.explore.Explorer;
import dev.isochron.cli.explore.RowFormat;
import dev.isochron.it.probe.DatasetProbe;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A dataset of the shared CDAP, under a name that no other test has. */
record TestDataset(String name) {
  private static final AtomicInteger COUNT = new AtomicInteger();
  private static final Path ANSWER = SharedCdap.get().home().resolve("dataset-probe.txt");
  private static final TestPipeline PROBE =
      TestPipeline.of(
          TestStage.of("probe", "action", "DatasetProbe").with("file", ANSWER.toString()));

  TestDataset() {
    this("set" + COUNT.incrementAndGet());
  }

  TestStage sink() {
    return TestStage.of(name, "batchsink", "TimePartitioned").with("name", name);
  }

  TestStage source() {
    return TestStage.of("from_" + name, "batchsource", "TimePartitioned").with("name", name);
  }

  /** Its place in CDAP's API. */
  String path() {
    return CdapClient.NAMESPACE + "data/datasets/" + name;
  }

  Path folder() {
    return SharedCdap.get().home().resolve("cdap/data/namespaces/default/data").resolve(name);
  }

  /** All but the manifests, from its folder. */
  List<String> files() throws IOException {
    try (Stream<Path> files = Files.walk(folder())) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> folder().relativize(file).toString())
          .filter(file -> !file.startsWith("_isochron/manifests"))
          .sorted()
          .toList();
    }
  }

  /** Each dataset that feeds this one, with the fields. Lineage trails a run's status. */
  List<String> origins() {
    Supplier<JsonNode> incoming =
        () ->
            SharedCdap.get()
                .client()
                .get(
                    CdapClient.NAMESPACE
                        + "datasets/"
                        + name
                        + "/lineage/allfieldlineage?start=0&end=now&direction=incoming")
                .json()
                .path("incoming");
    assertThat(Pause.until(() -> !incoming.get().isEmpty(), Duration.ofSeconds(30)))
        .as("lineage arrives")
        .isTrue();
    return incoming
        .get()
        .valueStream()
        .map(origin -> origin.at("/entityId/dataset").asText() + " " + origin.path("relations"))
        .toList();
  }

  /** The answer of a {@link DatasetProbe}. */
  List<String> probe(String order) throws IOException {
    synchronized (PROBE) {
      PROBE.argument(DatasetProbe.DATASET, name).argument(DatasetProbe.ORDER, order).complete();
      return Files.readAllLines(ANSWER);
    }
  }

  /** Through explore, as CSV with no header. */
  List<String> select(String columns) throws IOException {
    return explore("SELECT " + columns + " FROM " + name + " ORDER BY ALL");
  }

  static List<String> explore(String query) throws IOException {
    StringWriter out = new StringWriter();
    explorer(out).query(query, RowFormat.CSV);
    return out.toString().lines().skip(1).toList();
  }

  static Explorer explorer(StringWriter out) {
    PrintWriter both = new PrintWriter(out);
    return Explorer.ofEmbedded(SharedCdap.get()::client, both, both);
  }
}
