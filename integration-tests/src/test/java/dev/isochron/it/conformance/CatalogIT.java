package dev.isochron.it.conformance;

import static dev.isochron.fields.SchemaTypes.fieldsOf;
import static dev.isochron.it.engine.Fields.BOOLEAN;
import static dev.isochron.it.engine.Fields.DATETIME;
import static dev.isochron.it.engine.Fields.FLOAT;
import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.LONG;
import static dev.isochron.it.engine.Fields.STAMP_MS;
import static dev.isochron.it.engine.Fields.STRING;
import static dev.isochron.it.engine.Fields.decimal;
import static dev.isochron.it.engine.Fields.row;
import static dev.isochron.it.engine.Fields.schema;
import static dev.isochron.it.engine.Fields.unscaled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isochron.database.catalog.TableAlteration;
import dev.isochron.database.catalog.TableBuilder;
import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.NoSuchTableException;
import dev.isochron.database.table.TableExistsException;
import dev.isochron.database.write.plan.BulkLoad;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.database.write.plan.Operation;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.it.servers.Product;
import dev.isochron.values.DataType;
import dev.isochron.values.Field;
import dev.isochron.values.Kind;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The catalog's own operations, and sinks that evolve their tables. Only a real server can alter
 * one.
 */
class CatalogIT extends Scenarios {
  private static final DataType LONG_TYPE = DataType.of(Kind.INTEGER, 64);

  private Database database;
  private TableCatalog catalog;

  @BeforeEach
  void open() {
    assumeTrue(server.isReal(), "its stand-in cannot alter a table");
    database = engine.open();
    catalog = new TableCatalog(database);
  }

  @AfterEach
  void close() {
    if (database != null) {
      database.close();
    }
  }

  private LoadSpec evolving(String table, Schema input) {
    return LoadSpec.into(null, table).input(fieldsOf(input)).evolving().mode(modes().get(0));
  }

  private List<String> columnsOf(String table) {
    try (Database fresh = engine.open()) {
      return fresh.table(null, table).columnNames().stream()
          .map(name -> name.toLowerCase(Locale.ROOT))
          .toList();
    }
  }

  @Test
  void existsAndNotFoundAreDistinct() {
    String table = server.nameToDrop();
    TableBuilder builder = catalog.create(null, table).column("id", LONG_TYPE, false);
    assertThat(builder.sql()).isNotEmpty();
    for (ThrowingCallable use :
        List.<ThrowingCallable>of(
            () -> catalog.load(null, table),
            catalog.drop(null, table)::commit,
            catalog.alter(null, table).dropColumn("id")::commit)) {
      assertThatThrownBy(use).isInstanceOf(NoSuchTableException.class);
    }
    builder.commit();
    assertThatThrownBy(builder::commit).isInstanceOf(TableExistsException.class);
    assertThatThrownBy(() -> server.execute("INSERT INTO " + table + " VALUES (NULL)"))
        .hasCauseInstanceOf(SQLException.class);
    catalog.drop(null, table).commit();
    assertThatThrownBy(() -> server.count(table)).hasCauseInstanceOf(SQLException.class);
  }

  @Test
  void aSchemaListsItsTablesAndNoViews() {
    String schema = server.newSchema();
    catalog.create(schema, "b").column("id", LONG_TYPE, true).commit();
    catalog.create(null, schema + ".a").column("id", LONG_TYPE, true).commit();
    server.execute("CREATE VIEW " + schema + ".c AS SELECT * FROM " + schema + ".a");
    assertThat(catalog.list(schema))
        .extracting(name -> name.table().toLowerCase(Locale.ROOT))
        .containsExactly("a", "b");
  }

  @Test
  void oneAlterationAddsRenamesWidensAndDrops() {
    String table =
        server.table(
            "id INT PRIMARY KEY, gone INT, was VARCHAR(2) DEFAULT 'd' NOT NULL, n INT",
            "1, 2, 'ab', 3");
    TableAlteration alteration =
        catalog
            .alter(null, table)
            .dropColumn("gone")
            .renameColumn("was", "words")
            .conformTo(
                List.of(
                    new Field("words", DataType.of(Kind.TEXT, 5), true),
                    new Field("n", DataType.of(Kind.INTEGER, 32), false),
                    new Field("extra", LONG_TYPE, true)));
    assertThat(alteration.sql()).isNotEmpty();
    assertThat(columnsOf(table)).contains("gone");

    alteration.commit();
    server.execute(
        "INSERT INTO " + table + " VALUES (2, 'abcde', 4, 5000000000), (3, NULL, 5, NULL)");
    server.execute("INSERT INTO " + table + " (id, n) VALUES (4, 6)");
    assertThat(server.rows("SELECT id, words, n, extra FROM " + table + " ORDER BY id"))
        .containsExactly("1|ab|3|null", "2|abcde|4|5000000000", "3|null|5|null", "4|d|6|null");
    assertThatThrownBy(() -> server.execute("INSERT INTO " + table + " (id, n) VALUES (5, NULL)"))
        .hasCauseInstanceOf(SQLException.class);
  }

  @Test
  void aChangeThatWouldLoseOrInventValuesIsRefusedWithTheRest() {
    String table = server.table("id INT PRIMARY KEY, n DECIMAL(10,2), spare INT", "1, NULL, 1");
    Map<String, UnaryOperator<TableAlteration>> refused =
        Map.of(
            "cannot become",
            conforming("n", DataType.of(Kind.DATE), true),
            "is NULL in 1 rows",
            conforming("n", DataType.decimal(10, 2), false),
            "must take NULL",
            conforming("required", LONG_TYPE, false),
            "already",
            alteration -> alteration.renameColumn("n", "ID"),
            "cannot be dropped",
            alteration -> alteration.dropColumn("id"),
            "matches no single column",
            alteration -> alteration.dropColumn("absent"));
    refused.forEach(
        (error, change) ->
            assertThatThrownBy(change.apply(catalog.alter(null, table).dropColumn("spare"))::commit)
                .hasMessageContaining(error));
    assertThat(columnsOf(table)).containsExactly("id", "n", "spare");
  }

  @Test
  void moreDecimalPlacesCostNoWholeDigits() {
    String table = server.table("n DECIMAL(10,2)", "99999999.99");
    conforming("n", DataType.decimal(10, 4), true).apply(catalog.alter(null, table)).commit();
    assertThat(server.rows("SELECT n FROM " + table)).containsExactly("99999999.9900");
  }

  private static UnaryOperator<TableAlteration> conforming(
      String name, DataType type, boolean nullable) {
    return alteration -> alteration.conformTo(List.of(new Field(name, type, nullable)));
  }

  @Test
  void evolvingAddsAndWidensAndKeepsTheOldRows() {
    String table =
        server.table(
            "id INT PRIMARY KEY, amount DECIMAL(6,4), clock TIMESTAMP(0) NULL, spare INT DEFAULT 7",
            "1, 12.3456, '2020-01-02 03:04:05', 1");
    Schema input =
        Schema.recordOf(
            "input",
            Schema.Field.of("id", LONG),
            Schema.Field.of("amount", decimal(8, 2)),
            Schema.Field.of("clock", DATETIME),
            Schema.Field.of("extra", INT));
    StructuredRecord wide =
        row(input, 5_000_000_000L, unscaled("99999999"), "2020-01-02T03:04:05.000006", 3);
    engine.check(evolving(table, input));
    assertThat(columnsOf(table)).doesNotContain("extra");

    engine.run(evolving(table, input), List.of(wide));
    assertThat(server.rows("SELECT id, amount, spare, extra FROM " + table + " ORDER BY id"))
        .containsExactly("1|12.3456|1|null", "5000000000|999999.9900|7|3");
    assertThat(
            server.count(
                table + " WHERE clock IN ('2020-01-02 03:04:05', '2020-01-02 03:04:05.000006')"))
        .isEqualTo(2);
    assertThat(catalog.alter(null, table).evolveFor(fieldsOf(input)).sql()).isEmpty();
  }

  @Test
  void evolvingNeverNarrowsOrRelaxes() {
    String table =
        server.table(
            "id BIGINT NOT NULL, amount DECIMAL(20,6), ratio DOUBLE PRECISION, words VARCHAR(3), clock TIMESTAMP(6) NULL");
    Schema narrow =
        schema(
            "id", INT, "amount", decimal(5, 2), "ratio", FLOAT, "words", STRING, "clock", STAMP_MS);
    assertThat(catalog.alter(null, table).evolveFor(fieldsOf(narrow)).sql()).isEmpty();
  }

  @Test
  void aLoadThatCannotWorkEvolvesNothing() {
    String table = server.table("id INT, on_day DATE");
    assertThatThrownBy(
            () -> engine.prepare(evolving(table, schema("extra", INT, "on_day", BOOLEAN))))
        .hasMessageContaining("cannot go into");
    assertThat(columnsOf(table)).containsExactly("id", "on_day");
  }

  @Test
  void runsThatEvolveTogetherGetAllThatEachNeeds() {
    assumeTrue(product != Product.H2, "replaces a table to alter it, which fails its other users");
    String table = server.table("id INT PRIMARY KEY, amount DECIMAL(4,1)", "9, 123.4");
    Together.run(
        4,
        i -> {
          Schema input =
              schema("id", INT, "amount", decimal(8, 2 * i), "shared", INT, "own" + i, INT);
          engine.run(
              evolving(table, input).operation(i % 2 == 0 ? Operation.UPSERT : Operation.INSERT),
              List.of(row(input, i, unscaled("12345678"), i, i)));
        });
    assertThat(server.rows("SELECT amount, shared FROM " + table + " ORDER BY id"))
        .containsExactly(
            "12345678.000000|0",
            "123456.780000|1",
            "1234.567800|2",
            "12.345678|3",
            "123.400000|null");
    assertThat(columnsOf(table)).contains("own0", "own1", "own2", "own3");
  }

  @Test
  void aColumnThatAnotherRunAddsDuringTheCheckIsNotMissing() {
    String table = server.table("id INT");
    Schema input = schema("id", INT, "shared", INT);
    AtomicBoolean isAdded = new AtomicBoolean();
    // The options are first applied just after the table has been looked up.
    LoadSpec load =
        evolving(table, input)
            .with(
                plan -> {
                  if (!isAdded.getAndSet(true)) {
                    server.execute("ALTER TABLE " + table + " ADD shared INT");
                  }
                  return plan;
                });

    engine.run(load, List.of(row(input, 1, 2)));

    assertThat(server.rows("SELECT id, shared FROM " + table)).containsExactly("1|2");
  }

  /** In PostgreSQL's binary form, these eight bytes are a numeric zero. */
  @Test
  void aLoadIsExactThoughAnotherWidensItsColumnMeanwhile() {
    String table = server.table("n BIGINT");
    Schema input = schema("n", LONG);
    WritePlan plan = engine.into(table).bulkLoad(BulkLoad.AUTO);
    catalog
        .alter(null, table)
        .evolveFor(List.of(new Field("n", DataType.decimal(30, 0), true)))
        .commit();
    engine.write(plan, List.of(row(input, 5L)));
    assertThat(server.rows("SELECT n FROM " + table)).containsExactly("5");
  }

  @Override
  void checkRoute() {
    // One case falls back to batches on purpose.
  }
}
