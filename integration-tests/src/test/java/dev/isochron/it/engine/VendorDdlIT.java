package dev.isochron.it.engine;

import static dev.isochron.fields.SchemaTypes.fieldsOf;
import static dev.isochron.it.engine.Fields.DATE;
import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.LONG;
import static dev.isochron.it.engine.Fields.STAMP;
import static dev.isochron.it.engine.Fields.STRING;
import static dev.isochron.it.engine.Fields.row;
import static dev.isochron.it.engine.Fields.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.catalog.TableBuilder;
import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import dev.isochron.values.DataType;
import dev.isochron.values.Field;
import dev.isochron.values.Kind;
import dev.isochron.values.PartitionExpression;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What MySQL's and PostgreSQL's own DDL must take care of. */
class VendorDdlIT {
  private static void withCatalog(
      TestServer server, String initQuery, Consumer<TableCatalog> work) {
    try (Database database =
        new Engine(server.cheapConnectionSpec().initQuery(initQuery).through(server.driverClass()))
            .open()) {
      work.accept(new TableCatalog(database));
    }
  }

  @ParameterizedTest
  @CsvSource({"MYSQL, ''", "MYSQL, ANSI_QUOTES", "MARIADB, ''"})
  void wideningKeepsAllElseAboutAColumn(Product product, String mode) {
    TestServer server = product.server();
    String table =
        server.table(
            "id INT AUTO_INCREMENT PRIMARY KEY COMMENT 'it''s, NOT NULL', changed TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP,"
                + " words VARCHAR(20) CHARACTER SET latin1 COLLATE latin1_bin DEFAULT 'a\\\\ NOT NULL', whole INT UNSIGNED");
    withCatalog(
        server,
        "SET sql_mode = '" + mode + "'",
        catalog ->
            catalog
                .alter(null, table)
                .evolveFor(fieldsOf(schema("id", LONG, "changed", STAMP, "whole", INT)))
                .evolveFor(List.of(new Field("words", DataType.of(Kind.TEXT, 30), true)))
                .commit());
    server.execute("INSERT INTO " + table + " () VALUES ()");
    assertThat(server.rows("SELECT id, words, changed > '2020-01-01' FROM " + table))
        .containsExactly("1|a\\ NOT NULL|1");
    assertThat(
            server.rows(
                "SELECT data_type, COALESCE(datetime_precision, character_maximum_length), collation_name, column_comment, extra LIKE '%on update%'"
                    + " FROM information_schema.columns WHERE table_name = '"
                    + table
                    + "' ORDER BY ordinal_position"))
        .containsExactly(
            "bigint|null|null|it's, NOT NULL|0",
            "timestamp|6|null||1",
            "varchar|30|latin1_bin||0",
            "int|null|null||0");
  }

  @ParameterizedTest
  @CsvSource({
    "MYSQL, SET sql_mode = ''",
    "MYSQL, SET sql_mode = 'NO_BACKSLASH_ESCAPES'",
    "MARIADB, SET sql_mode = ''",
    "POSTGRESQL, SET standard_conforming_strings = on"
  })
  void propertiesStayTextAndASortOrderIsAnIndex(Product product, String setting) {
    TestServer server = product.server();
    String table = server.nameToDrop();
    String comment = "it's \\'); DROP TABLE x; -- ?";
    boolean isPostgres = product == Product.POSTGRESQL;
    String option = isPostgres ? "fillfactor" : "row_format";
    withCatalog(
        server,
        setting,
        catalog -> {
          TableBuilder builder =
              catalog
                  .create(null, table)
                  .columns(fieldsOf(schema("n", INT, "words", STRING)))
                  .sortBy(List.of("words", "n"))
                  .property("Comment", comment);
          assertThatThrownBy(builder.property(option, "70); --")::sql)
              .hasMessageContaining("'" + option + "' cannot be");
          builder.property(option, isPostgres ? "70" : "DYNAMIC").commit();
          assertThatThrownBy(builder.property("x = 1; --", "1")::sql)
              .hasMessageContaining("There is no table property");
        });
    if (isPostgres) {
      assertThat(
              server.rows(
                  "SELECT obj_description(oid), reloptions FROM pg_class WHERE relname = '"
                      + table
                      + "'"))
          .containsExactly(comment + "|{fillfactor=70}");
      assertThat(
              server
                  .rows("SELECT indexdef FROM pg_indexes WHERE tablename = '" + table + "'")
                  .get(0))
          .endsWith("(words, n)");
    } else {
      assertThat(
              server.rows(
                  "SELECT table_comment FROM information_schema.tables WHERE table_name = '"
                      + table
                      + "'"))
          .containsExactly(comment);
      assertThat(
              server.rows(
                  "SELECT column_name FROM information_schema.statistics WHERE table_name = '"
                      + table
                      + "' ORDER BY seq_in_index"))
          .containsExactly("words", "n");
    }
  }

  @Test
  void longColumnsLeaveTheRowUntilItFits() {
    TestServer server = Product.MYSQL.server();
    String table = server.nameToDrop();
    withCatalog(
        server,
        "DO 1",
        catalog ->
            catalog
                .create(null, table)
                .column("a", DataType.of(Kind.TEXT, 9000), true)
                .column("b", DataType.of(Kind.TEXT, 10_000), true)
                .column("k", DataType.of(Kind.TEXT, 2000), true)
                .column("short", DataType.of(Kind.TEXT, 8), true)
                .primaryKey(List.of("k", "short"))
                .commit());
    assertThat(
            server.rows(
                "SELECT column_type FROM information_schema.columns WHERE table_name = '"
                    + table
                    + "' ORDER BY ordinal_position"))
        .containsExactly("varchar(9000)", "longtext", "varchar(760)", "varchar(8)");
  }

  @Test
  void newTextHoldsAnyScriptInAnOldTable() {
    TestServer server = Product.MYSQL.server();
    String table = server.create("TABLE", "(id INT) CHARACTER SET latin1");
    Schema input = schema("words", STRING);
    new Engine(server)
        .run(
            LoadSpec.into(null, table).input(fieldsOf(input)).evolving(),
            List.of(row(input, "😀")));
    assertThat(server.rows("SELECT words FROM " + table)).containsExactly("😀");
  }

  @Test
  void aDomainIsNotWidenedAwayAndANameIsNotCut() {
    TestServer server = Product.POSTGRESQL.server();
    String table = server.table("n " + server.create("DOMAIN", "AS int CHECK (VALUE > 0)"));
    withCatalog(
        server,
        "SELECT 1",
        catalog -> {
          assertThat(catalog.alter(null, table).evolveFor(fieldsOf(schema("n", LONG))).sql())
              .isEmpty();
          assertThatThrownBy(
                  catalog.alter(null, table).evolveFor(fieldsOf(schema("é".repeat(32), INT)))
                      ::commit)
              .hasMessageContaining("63 bytes");
        });
  }

  @Test
  void partitionsOfLongAndReusedNamesDoNotCollide() {
    TestServer server = Product.POSTGRESQL.server();
    String schema = server.newSchema();
    String table = "t".repeat(63);
    Schema input = schema("on_day", DATE, "id", INT);
    LoadSpec load =
        LoadSpec.into(schema, table)
            .input(fieldsOf(input))
            .creatingTable()
            .partitionBy(PartitionExpression.parseList("day(on_day), bucket(2, id)").orElseThrow());
    new Engine(server).run(load, List.of(row(input, 0, 1), row(input, -800_000, 2)));
    server.execute("ALTER TABLE " + schema + "." + table + " RENAME TO earlier");
    new Engine(server).run(load, List.of(row(input, 0, 3)));
    assertThat(server.rows("SELECT id FROM " + schema + "." + table)).containsExactly("3");
    assertThat(server.count(schema + ".earlier")).isEqualTo(2);
  }
}
