package dev.isochron.it.pipelines;

import static dev.isochron.it.pipelines.TestStage.action;
import static dev.isochron.it.pipelines.TestStage.postAction;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.Pause;
import dev.isochron.it.engine.Fields;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.Server;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One pipeline with every stage of every artifact, and every stock property. */
@InCdap
class StockPropertiesIT {
  private static final List<Product> PRODUCTS =
      List.of(
          Product.MYSQL,
          Product.POSTGRESQL,
          Product.MSSQL,
          Product.ORACLE,
          Product.REDSHIFT,
          Product.H2);

  private record Copy(Server server, String from, String to) {
    Copy(Server server) {
      this(server, server.table("id INT", "1", "5", "9"), server.table("id INT PRIMARY KEY", "5"));
    }

    String insert(int id) {
      return "INSERT INTO " + to + " (id) VALUES (" + id + ")";
    }
  }

  private final Studio studio = new Studio();
  private List<InstalledPlugin> installed;
  private URI store;

  @BeforeEach
  void makeKeyStore(@TempDir Path folder) throws IOException, GeneralSecurityException {
    KeyStore empty = KeyStore.getInstance("JKS");
    empty.load(null, null);
    try (OutputStream out = Files.newOutputStream(folder.resolve("store.jks"))) {
      empty.store(out, "changeit".toCharArray());
    }
    store = folder.resolve("store.jks").toUri();
  }

  @Test
  void itValidatesRunsAndLeavesItsLineage() throws IOException {
    installed = InstalledPlugin.allIn(SharedCdap.get().client());
    List<Copy> copies = PRODUCTS.stream().map(product -> new Copy(product.server())).toList();
    TestPipeline pipeline =
        new TestPipeline().argument("io.cdap.plugin.db.output.commit.batch.size", "1");
    List<TestStage> actions = new ArrayList<>();
    for (Copy copy : copies) {
      actions.add(
          valid(action("before" + copy.server().product(), copy.server(), copy.insert(0)), copy));
    }
    pipeline.and(actions.toArray(TestStage[]::new));
    for (Copy copy : copies) {
      Server server = copy.server();
      TestStage after =
          postAction("after" + server.product(), server, copy.insert(20))
              .with("runCondition", "success");
      if (!server.product().hasOwnStages()) {
        after = new TestStage(after.name(), after.type(), "DatabaseQuery", after.properties());
      }
      pipeline
          .and(
              actions.get(actions.size() - 1),
              valid(StockProperties.source(server, copy.from()), copy),
              valid(StockProperties.sink(server, copy.to()), copy))
          .then(valid(after, copy));
    }

    pipeline.complete();

    for (Copy copy : copies) {
      assertThat(copy.server().rows("SELECT id FROM " + copy.to() + " ORDER BY id"))
          .as(copy.server().product().id())
          .containsExactly("0", "1", "5", "20");
      Pause.until(() -> !originsOf(copy.to()).isEmpty(), Duration.ofSeconds(30));
      assertThat(originsOf(copy.to()))
          .containsExactly(copy.from() + " [{\"source\":\"id\",\"destination\":\"id\"}]");
    }
  }

  private TestStage valid(TestStage stage, Copy copy) throws IOException {
    StockProperties.ofConnection(stage, copy.server(), store);
    Schema input = stage.type().equals("batchsink") ? Fields.schema("id", Fields.INT) : null;
    assertThat(studio.validate(stage, input).path("failures")).as(stage.name()).isEmpty();
    // CDAP would ignore a property that the plugin does not declare.
    assertThat(installed)
        .filteredOn(plugin -> plugin.id().equals(stage.plugin() + "-" + stage.type()))
        .singleElement()
        .satisfies(
            plugin -> assertThat(plugin.properties()).containsAll(stage.properties().keySet()));
    return stage;
  }

  /** Each dataset that feeds this one, with the fields. */
  private static List<String> originsOf(String dataset) {
    String path =
        "datasets/" + dataset + "/lineage/allfieldlineage?start=0&end=now&direction=incoming";
    return SharedCdap.get()
        .client()
        .get(CdapClient.NAMESPACE + path)
        .json()
        .path("incoming")
        .valueStream()
        .map(origin -> origin.at("/entityId/dataset").asText() + " " + origin.path("relations"))
        .toList();
  }
}
