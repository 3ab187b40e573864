package dev.isochron.it.conformance;

import static dev.isochron.it.engine.Fields.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.database.write.plan.Operation;
import dev.isochron.it.engine.Engine;
import dev.isochron.it.engine.EngineLog;
import dev.isochron.it.engine.Fields;
import dev.isochron.it.matrix.Matrix;
import dev.isochron.it.servers.Feature;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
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

  private final TestServer server;
  private final List<Sample> samples;
  private final Schema input;

  private EveryWay(TestServer server, List<Sample> samples) {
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
        : TypeRun.byEveryRoute(product)
            .map(
                run ->
                    dynamicTest(
                        product.title() + " " + NAME + ", " + run,
                        () -> record(product, run, samples)));
  }

  private static void record(Product product, TypeRun run, List<Sample> samples) {
    Throwable problem = null;
    try {
      EngineLog log = new EngineLog();
      Zones.in(run.zone(), () -> new EveryWay(product.server(), samples).run(run));
      log.assertOnlyDocumentedFallbacks();
    } catch (RuntimeException | AssertionError e) {
      problem = e;
      throw new AssertionError(
          product.title() + " " + NAME + ", in " + run + ": " + e.getMessage(), e);
    } finally {
      Matrix.OF_THIS_RUN.record(
          Matrix.Section.SCENARIOS, NAME, run.driver(), Matrix.evidenceOf(product, ""), problem);
    }
  }

  private void run(TypeRun run) {
    String nulls = ", NULL".repeat(samples.size());
    String table =
        server.table(
            "id INT PRIMARY KEY" + each(i -> ", v" + i + " " + samples.get(i).columnType()),
            "1" + each(i -> ", " + samples.get(i).literal()),
            "2" + nulls,
            "3" + nulls);
    Engine engine = run.engine(server, server.cheapConnectionSpec());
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
