package dev.isochron.it.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.it.engine.Copies;
import dev.isochron.it.matrix.Matrix;
import dev.isochron.it.servers.AtExit;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.Servers;
import dev.isochron.it.servers.TestServer;
import dev.isochron.it.servers.Tier;
import dev.isochron.transfer.copy.CopyOptions;
import dev.isochron.transfer.copy.JobOptions;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;

/**
 * Takes each type case's value between MySQL and PostgreSQL as {@code isochron copy} does: into a
 * created table on the other, into a created one at home, and into the type that it came from.
 * There the server compares it with the original.
 */
final class ThereAndBack {
  private static final String NAME =
      "Every value goes to a created table on the other database and back, or is refused";
  private static final Map<Product, Product> OTHER =
      Map.of(
          Product.MYSQL,
          Product.POSTGRESQL,
          Product.MARIADB,
          Product.POSTGRESQL,
          Product.POSTGRESQL,
          Product.MYSQL);

  private static final Set<String> SEEN = ConcurrentHashMap.newKeySet();
  private static final Map<Product, DatabasePool> POOLS = new EnumMap<>(Product.class);

  record Value(String columnType, String literal) {
    @Override
    public String toString() {
      return columnType + " " + MessageText.value(literal);
    }
  }

  private ThereAndBack() {}

  static Stream<DynamicNode> of(Product product, Stream<Value> values) {
    if (Tier.isQuick()) {
      return Stream.empty();
    }
    return values
        .filter(
            value ->
                OTHER.containsKey(product)
                    && SEEN.add(product + value.columnType() + value.literal()))
        .map(
            value ->
                dynamicTest(
                    product.title() + " there and back: " + value, () -> record(product, value)));
  }

  private static void record(Product product, Value value) {
    Throwable problem = null;
    try {
      Zones.in(Zones.HOSTILE, () -> run(product.server(), Servers.of(OTHER.get(product)), value));
    } catch (RuntimeException | AssertionError e) {
      problem = e;
      throw new AssertionError(
          product.title() + " there and back: " + value + ": " + e.getMessage(), e);
    } finally {
      Matrix.OF_THIS_RUN.record(
          Matrix.Section.SCENARIOS, NAME, product, Matrix.evidenceOf(product, ""), problem);
    }
  }

  private static void run(TestServer home, TestServer other, Value value) {
    String columns = "id INT PRIMARY KEY, v " + value.columnType();
    String original = home.table(columns, "1, " + value.literal());
    String there = other.nameToDrop();
    Optional<String> reason =
        CopyRefusals.reasonFor(home.product(), value.columnType(), value.literal());
    if (reason.isPresent()) {
      assertThatThrownBy(() -> copy(home, original, other, there))
          .isInstanceOf(FaultException.class)
          .hasMessageContainingAll("column 'v', row id='1'", reason.get());
      assertThat(other.tablesStarting(there)).doesNotContain(there);
      return;
    }
    String back = home.nameToDrop();
    String last = home.table(columns);
    copy(home, original, other, there);
    copy(other, there, home, back);
    copy(home, back, home, last);
    // These show the zeros at the end of a number, which MySQL adds to a decimal and drops in JSON.
    String same =
        value.columnType().matches("numeric|jsonb")
            ? "a.v IS NOT DISTINCT FROM b.v"
            : home.backend().console().sameValue(value.columnType());
    assertThat(home.count(original + " a, " + last + " b WHERE " + same))
        .as(
            () ->
                home.rows("SELECT v FROM " + original)
                    + " came back as "
                    + home.rows("SELECT v FROM " + last))
        .isEqualTo(1);
  }

  private static void copy(TestServer from, String source, TestServer to, String target) {
    Copies.run(
        poolOf(from), poolOf(to), new JobOptions(), new CopyOptions(), Map.of(source, target));
  }

  /** Connecting is most of what a case costs. */
  private static DatabasePool poolOf(TestServer server) {
    return POOLS.computeIfAbsent(
        server.product(),
        product -> {
          DatabasePool pool = Copies.poolOf(server);
          AtExit.run(pool);
          return pool;
        });
  }
}
