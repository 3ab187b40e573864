package dev.isochron.it.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.isochron.database.connect.ConnectionSpec;
import dev.isochron.database.fault.FaultException;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.it.engine.Engine;
import dev.isochron.it.engine.Fields;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.Server;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;

/**
 * One line of a database's type tests. Each runs on a table {@code (id, v)} whose row 1 holds the
 * literal. Expected values are literals, and the server itself compares what was written.
 */
final class TypeCase {
  private final String description;
  private final String columnType;
  private final String literal;
  private final Consumer<Trial> check;
  private String label = "";
  private ValueRules rules = ValueRules.DEFAULT;
  private String initQuery = "";
  private int truncations;

  private TypeCase(String description, String columnType, String literal, Consumer<Trial> check) {
    this.description = description;
    this.columnType = columnType;
    this.literal = literal;
    this.check = check;
  }

  /** Is inferred as this type and value, and comes back the same, as a string too. */
  static TypeCase roundTrip(String column, String literal, Schema inferred, Object value) {
    return new TypeCase(
        literal + " is inferred as " + inferred.getDisplayName(),
        column,
        literal,
        trial -> {
          assertThat(trial.readInferred(inferred)).isEqualTo(value);
          trial.writeAndCompare(inferred, value);
          trial.writeAndCompare(Fields.STRING, trial.read(Fields.STRING));
          trial.writeAndReadNull(inferred);
        });
  }

  /** A saved schema gives this value, which comes back the same. */
  static TypeCase onRequest(String column, String literal, Schema field, Object value) {
    return new TypeCase(
        literal + " goes both ways as " + field.getDisplayName(),
        column,
        literal,
        trial -> {
          assertThat(trial.read(field)).isEqualTo(value);
          trial.writeAndCompare(field, value);
        });
  }

  static TypeCase reads(String column, String literal, Schema field, Object value) {
    return new TypeCase(
        literal + " is read as " + field.getDisplayName(),
        column,
        literal,
        trial -> assertThat(trial.read(field)).isEqualTo(value));
  }

  /** The error names the table, the column and the row, and says this too. */
  static TypeCase readFails(String column, String literal, Schema field, String... error) {
    return new TypeCase(
        literal + " cannot be read as " + field.getDisplayName(),
        column,
        literal,
        trial -> trial.expectError(() -> trial.read(field), 1, error));
  }

  static TypeCase writes(String column, Schema field, Object value, String literal) {
    return new TypeCase(
        "a " + field.getDisplayName() + " is written as " + literal,
        column,
        literal,
        trial -> trial.writeAndCompare(field, value));
  }

  /** The error names the table, the column and the row, and nothing is written. */
  static TypeCase writeFails(String column, Schema field, Object value, String... error) {
    return new TypeCase(
        "a " + field.getDisplayName() + " is refused: " + String.join(", ", error),
        column,
        "NULL",
        trial -> {
          trial.expectError(() -> trial.write(field, value), 2, error);
          assertThat(trial.server.count(trial.table)).isEqualTo(1);
        });
  }

  /** The pair is refused before any row moves, in both directions. */
  static TypeCase never(String column, Schema field) {
    return new TypeCase(
        "never pairs with " + field.getDisplayName(),
        column,
        "NULL",
        trial -> {
          assertThatThrownBy(() -> trial.read(field)).hasMessageContaining("cannot be read as");
          assertThatThrownBy(() -> trial.write(field, null)).hasMessageContaining("cannot go into");
        });
  }

  /** The case's name in the list of inputs that break other tools. */
  TypeCase id(String id) {
    label = id + " ";
    return this;
  }

  /** Expects one value to be counted as truncated, with onPrecisionLoss=truncate. */
  TypeCase truncating() {
    rules = rules.with(ValueRules.OnPrecisionLoss.TRUNCATE);
    return counted();
  }

  /** Expects one value to be counted as truncated. */
  TypeCase counted() {
    truncations = 1;
    return this;
  }

  TypeCase in(String wallClockZone) {
    return with(rules.with(ZoneId.of(wallClockZone)));
  }

  TypeCase with(ValueRules valueRules) {
    rules = valueRules;
    return this;
  }

  TypeCase after(String sql) {
    initQuery = sql;
    return this;
  }

  /** Runs each case once in each of {@link Zones#ALL}. */
  static Stream<DynamicNode> on(Product product, TypeCase... cases) {
    return Stream.of(cases).map(typeCase -> typeCase.inEveryZone(product));
  }

  private DynamicNode inEveryZone(Product product) {
    String name = label + columnType + ": " + description;
    return DynamicContainer.dynamicContainer(
        name,
        Zones.ALL.stream()
            .map(zone -> dynamicTest(zone, () -> Zones.in(zone, () -> run(product, name)))));
  }

  private void run(Product product, String name) {
    try {
      Trial trial = new Trial(product.server());
      check.accept(trial);
      assertThat(trial.engine.truncated()).as("truncated values").hasSize(truncations);
    } catch (RuntimeException | AssertionError e) {
      // Maven's summary leaves out the names of dynamic tests.
      throw new AssertionError(name + " in " + ZoneId.systemDefault() + ": " + e.getMessage(), e);
    }
  }

  private final class Trial {
    private final Server server;
    private final Engine engine;
    private final String table;
    private int lastId = 1;

    Trial(Server server) {
      this.server = server;
      ConnectionSpec.Builder connection = server.connectionSpec();
      if (!initQuery.isEmpty()) {
        connection.initQuery(initQuery);
      }
      engine = new Engine(connection.through(server.product().driverClass()));
      table = server.table("id INT PRIMARY KEY, v " + columnType, "1, " + literal);
    }

    Object readInferred(Schema expected) {
      StructuredRecord record = engine.read(ReadSpec.table(null, table).rules(rules)).get(0);
      Schema.Field field = record.getSchema().getFields().get(1);
      assertThat(field.getSchema()).isEqualTo(Schema.nullableOf(expected));
      // Avro's own parser must see the same logical types.
      org.apache.avro.Schema avro =
          new org.apache.avro.Schema.Parser().parse(record.getSchema().toString());
      assertThat(avro.getFields().get(1).schema().getTypes().get(0).getProp("logicalType"))
          .isEqualTo(
              expected.getLogicalType() == null ? null : expected.getLogicalType().getToken());
      return record.get(field.getName());
    }

    Object read(Schema field) {
      return read(field, 1);
    }

    private Object read(Schema field, int id) {
      ReadSpec row = ReadSpec.query("SELECT id, v FROM " + table + " WHERE id = " + id);
      return engine.read(row.schema(Fields.schema("v", field)).rules(rules), "v").get(0);
    }

    void write(Schema field, Object value) {
      StructuredRecord record =
          Fields.row(Fields.schema("id", Fields.INT, "v", field), ++lastId, value);
      engine.write(engine.into(table).rules(rules), List.of(record));
    }

    void writeAndCompare(Schema field, Object value) {
      write(field, value);
      String pairs =
          "%1$s a, %1$s b WHERE a.id = 1 AND b.id = %2$d AND %3$s"
              .formatted(table, lastId, server.product().sameValue());
      assertThat(server.count(pairs))
          .as(() -> "the last row equals the first: " + server.rows("SELECT * FROM " + table))
          .isEqualTo(1);
    }

    void writeAndReadNull(Schema field) {
      write(field, null);
      assertThat(server.count(table + " WHERE v IS NULL")).isEqualTo(1);
      assertThat(read(field, lastId)).isNull();
    }

    void expectError(Runnable action, int id, String... fragments) {
      FaultException error = catchThrowableOfType(FaultException.class, action::run);
      assertThat(error).as("an error").isNotNull();
      assertThat(error.getMessage())
          .containsIgnoringCase(table + "', column 'v', row id='" + id + "'")
          .contains(fragments);
    }
  }
}
