package dev.isochron.it.conformance;

import static dev.isochron.it.engine.Fields.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.isochron.database.write.LoadSpec;
import dev.isochron.database.write.Operation;
import dev.isochron.it.engine.Engine;
import dev.isochron.it.engine.EngineLog;
import dev.isochron.it.engine.Fields;
import dev.isochron.it.engine.Route;
import dev.isochron.it.matrix.Matrix;
import dev.isochron.it.servers.Feature;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.Server;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;

/**
 * Takes the values that the type cases insert down the other ways into a table: staged, and as
 * updates. They share one wide table, since a staged load costs several connections.
 */
final class EveryWay {
  private static final String NAME = "Every value is also staged, and set by an update";

  /** A field's value, and the literal that it must equal in a column of this type. */
  record Sample(String columnType, String literal, Schema field, Object value) {}

  private final Server server;
  private final List<Sample> samples;
  private final Schema input;

  private EveryWay(Server server, List<Sample> samples) {
    this.server = server;
    this.samples = samples;
    List<Object> fields = new ArrayList<>(List.of("id", INT));
    IntStream.range(0, samples.size())
        .forEach(i -> fields.addAll(List.of("v" + i, samples.get(i).field())));
    input = Fields.schema(fields.toArray());
  }

  static Stream<DynamicNode> of(Product product, List<Sample> all) {
    // Oracle allows one LONG in a table, stages none, and binds at most one long string after a
    // LOB.
    List<Sample> samples =
        all.stream()
            .filter(
                each -> product != Product.ORACLE || !each.columnType().matches("LONG.*|N?CLOB"))
            .toList();
    return samples.isEmpty()
        ? Stream.empty()
        : Route.of(product).stream()
            .map(
                route ->
                    dynamicTest(
                        product.title() + " " + NAME + ", " + route,
                        () -> record(product, route, samples)));
  }

  private static void record(Product product, Route route, List<Sample> samples) {
    Throwable problem = null;
    try {
      EngineLog log = new EngineLog();
      Zones.in("America/Sao_Paulo", () -> new EveryWay(product.server(), samples).run(route));
      log.assertOnlyDocumentedFallbacks();
    } catch (RuntimeException | AssertionError e) {
      problem = e;
      throw new AssertionError(
          product.title() + " " + NAME + ", by " + route + ": " + e.getMessage(), e);
    } finally {
      Matrix.OF_THIS_RUN.record(
          Matrix.Section.SCENARIOS, NAME, product, Matrix.evidenceOf(product, ""), problem);
    }
  }

  private void run(Route route) {
    String nulls = ", NULL".repeat(samples.size());
    String table =
        server.table(
            "id INT PRIMARY KEY" + each(i -> ", v" + i + " " + samples.get(i).columnType()),
            "1" + each(i -> ", " + samples.get(i).literal()),
            "2" + nulls,
            "3" + nulls);
    Engine engine = new Engine(server).by(route);
    engine.run(
        LoadSpec.into(null, table).operation(Operation.UPDATE).mode(LoadSpec.Mode.DIRECT),
        List.of(row(2)));
    LoadSpec.Mode mode =
        server.product().flavor().has(Feature.ATOMIC_LOADS)
            ? LoadSpec.Mode.ATOMIC
            : LoadSpec.Mode.DIRECT;
    engine.run(
        LoadSpec.into(null, table).operation(Operation.UPSERT).mode(mode), List.of(row(3), row(4)));

    for (int i = 0; i < samples.size(); i++) {
      String same =
          server
              .backend()
              .console()
              .sameValue(samples.get(i).columnType())
              .replaceAll("\\b([ab]\\.v)\\b", "$1" + i);
      assertThat(
              server.rows(
                  "SELECT b.id FROM %1$s a, %1$s b WHERE a.id = 1 AND %2$s ORDER BY 1"
                      .formatted(table, same)))
          .as("the rows that hold %s", samples.get(i))
          .containsExactly("1", "2", "3", "4");
    }
  }

  private String each(IntFunction<String> text) {
    return IntStream.range(0, samples.size()).mapToObj(text).collect(Collectors.joining());
  }

  private StructuredRecord row(int id) {
    return Fields.row(
        input, Stream.concat(Stream.of(id), samples.stream().map(Sample::value)).toArray());
  }
}
