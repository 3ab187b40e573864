package dev.isochron.it.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code isochron schema} on real databases. */
class SchemaCommandIT {
  private static final String ORDERS =
      """
      schemas: [
        {id: orders, kind: fixedFull, description: "Daily orders", metadata: ["owner=sales"], schema: [
          {name: id, type: integer, width: 9}
          {name: "total; --", type: "decimal(10, 2)", width: 12}
          {name: created, type: datetime, width: 26}]}
        {id: brief, kind: fixedShort, schema: ["id:9"]}
        {id: nested, kind: avro, schema: nested.avsc}
      ]
      """;

  @TempDir private Path folder;
  private final TestServer postgres = Product.POSTGRESQL.server();
  private final String url = postgres.urlWithAccount();
  private SchemaCli cli;

  @BeforeEach
  void writeDefinitions() throws IOException {
    cli = SchemaCli.in(folder, ORDERS);
    Files.writeString(
        folder.resolve("nested.avsc"),
        """
        {"type": "record", "name": "R", "fields": [{"name": "id", "type": {"type": "string", "logicalType": "uuid"}},
          {"name": "tags", "type": {"type": "array", "items": "string"}}]}
        """);
  }

  private List<String> columnsOf(String table) {
    return postgres.rows(
        "SELECT attname || ' ' || format_type(atttypid, atttypmod) || CASE WHEN attnotnull THEN ' not null' ELSE '' END"
            + " FROM pg_attribute WHERE attnum > 0 AND attrelid = '"
            + table
            + "'::regclass ORDER BY attnum");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          delimited  | bigint               | text                  | timestamp(6) with time zone
          fixedFull  | bigint               | character varying(20) | timestamp(6) with time zone
          fixedShort | character varying(9) | character varying(20) | character varying(26)
          avro       | bigint not null      | text                  | timestamp(6) with time zone
          hive       | bigint               | character varying(30) | timestamp(6) without time zone
          registry   | bigint not null      | text                  | timestamp(6) with time zone
          protobuf   | bigint not null      | text not null         | timestamp(6) with time zone
          """)
  void aTableIsCreatedFromEachKind(String kind, String id, String name, String created)
      throws Exception {
    SchemaCli kinds = SchemaCli.in(folder, EveryKind.definitions());
    String table = postgres.nameToDrop();

    kinds.run(0, "ddl --create --schemas FILE --id " + kind, "--to", url, "--to-table", table);

    assertThat(columnsOf(table)).containsExactly("id " + id, "name " + name, "created " + created);
    assertThat(kinds.run(0, "diff --schemas FILE --id " + kind, "--from", url, "--table", table))
        .containsExactly("No differences.");
  }

  @Test
  void thePrintedSqlRunsAndNothingElseDoes() {
    String table = postgres.nameToDrop();

    String sql =
        String.join(
            "\n",
            cli.run(
                0, "ddl --schemas FILE --id orders --key id", "--to", url, "--to-table", table));

    assertThat(postgres.tablesStarting(table)).doesNotContain(table);
    postgres.execute(sql);
    assertThat(columnsOf(table))
        .containsExactly(
            "id integer not null",
            "total; -- numeric(10,2)",
            "created timestamp(6) without time zone");
    assertThat(
            cli.run(1, "ddl --create --schemas FILE --id orders", "--to", url, "--to-table", table)
                .get(0))
        .contains("exists already");
  }

  @Test
  void aNestedFieldMustBeLeftOutByName() {
    String table = postgres.nameToDrop();
    String ddl = "ddl --create --schemas FILE --id nested --to-table " + table;

    assertThat(cli.run(1, ddl, "--to", url).get(0))
        .contains("'tags' of type array<string>", "--exclude");
    cli.run(0, ddl + " --exclude tags", "--to", url);

    assertThat(columnsOf(table)).containsExactly("id uuid not null");
  }

  @Test
  void showsDefinitionsAndTables() throws Exception {
    String table = postgres.table("id int PRIMARY KEY, total numeric(10,2), at timestamptz");

    assertThat(cli.run(0, "show --schemas FILE"))
        .containsExactly(
            "Id Kind Description",
            "orders fixedFull Daily orders",
            "brief fixedShort",
            "nested avro");
    assertThat(cli.show("orders"))
        .containsExactly(
            "orders (fixedFull): Daily orders",
            " owner=sales",
            "Field Type Nullable Width",
            "id int yes 9",
            "total; -- decimal(10,2) yes 12",
            "created datetime yes 26");
    assertThat(cli.run(0, "show --schemas FILE --id brief --format json"))
        .containsExactly(
            "{\"type\":\"record\",\"name\":\"brief\",\"fields\":[{\"name\":\"id\",\"type\":[\"string\",\"null\"]}]}");
    assertThat(cli.run(0, "show --table " + table, "--from", url))
        .endsWith(
            "Field Type Nullable Declared as Key",
            "id int no integer 1",
            "total decimal(10,2) yes numeric(10,2)",
            "at timestamp yes timestamp with time zone");
    assertThat(cli.run(0, "show --format json --table " + table, "--from", url).get(0))
        .contains("{\"name\":\"id\",\"type\":\"int\"}");
    assertThat(SchemaCli.in(folder, EveryKind.definitions()).show("protobuf"))
        .endsWith(
            "Field Type Nullable Number",
            "id long no 1",
            "name string no 2",
            "created timestamp yes 7");
  }

  @Test
  void diffListsEveryDifference() {
    String table = postgres.table("created timestamp, id bigint, note varchar(5)");
    String diff = "diff --schemas FILE --id orders --table " + table;

    assertThat(cli.run(1, diff, "--from", url))
        .containsExactly(
            "retyped: 'id' is long [bigint], expected int",
            "missing: 'total; --' of type decimal(10,2)",
            "extra: 'note' of type string [character varying(5)]",
            "reordered: 'id' is after 'created', expected before it",
            "4 differences.");
    assertThat(cli.run(1, diff + " --ignore-order", "--from", url)).endsWith("3 differences.");
    assertThat(cli.run(1, "diff --schemas FILE --id brief --to-id nested"))
        .containsExactly("extra: 'tags' of type array<string>", "1 difference.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POSTGRESQL | short          | smallint      | 0
          POSTGRESQL | short          | integer       | 1
          POSTGRESQL | integer        | smallint      | 0
          POSTGRESQL | long           | numeric       | 1
          POSTGRESQL | long           | numeric(19,0) | 1
          POSTGRESQL | decimal(10, 2) | numeric       | 1
          POSTGRESQL | datetime       | timestamp(3)  | 0
          POSTGRESQL | datetime       | timestamptz   | 1
          POSTGRESQL | date           | timestamp(0)  | 1
          POSTGRESQL | float          | float8        | 1
          MYSQL      | boolean        | TINYINT(1)    | 0
          MYSQL      | byte           | TINYINT(1)    | 0
          MYSQL      | boolean        | TINYINT       | 1
          MYSQL      | integer        | INT UNSIGNED  | 1
          """)
  void aColumnMatchesOnlyWhatItCanMean(Product product, String type, String column, int exitCode)
      throws IOException {
    SchemaCli one =
        SchemaCli.in(
            folder,
            "schemas: [{id: t, kind: delimited, schema: [{name: v, type: \"" + type + "\"}]}]");
    String table = product.server().table("v " + column);

    assertThat(
            one.run(
                    exitCode,
                    "diff --schemas FILE --id t --table " + table,
                    "--from",
                    product.server().urlWithAccount())
                .get(0))
        .startsWith(exitCode == 0 ? "No differences." : "retyped: 'v'");
  }

  @Test
  void tablesAreComparedAndCopiedAcrossDatabases() {
    TestServer mysql = Product.MYSQL.server();
    String table =
        postgres.table("id int PRIMARY KEY, ok boolean, name varchar(5), at timestamptz");
    String longer =
        postgres.table("id int PRIMARY KEY, ok boolean, name varchar(6), at timestamptz");
    String copy = mysql.nameToDrop();
    String[] both = {
      "--from", url, "--table", table, "--to", mysql.urlWithAccount(), "--to-table", copy
    };

    cli.run(0, "ddl --create", both);

    assertThat(cli.run(0, "diff", both)).containsExactly("No differences.");
    mysql.execute("ALTER TABLE " + copy + " MODIFY at DATE");
    assertThat(cli.run(1, "diff", both))
        .startsWith("retyped: 'at' is date, expected timestamp [timestamp with time zone]");
    assertThat(cli.run(1, "diff --table " + table + " --to-table " + longer, "--from", url))
        .startsWith(
            "retyped: 'name' is string [character varying(6)], expected string [character varying(5)]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 | show                                                | Name either a definition
          2 | show --table t                                      | --from and --table go together
          2 | show --id orders                                    | --id needs --schemas
          2 | show --schemas FILE --to x                          | Unknown option
          2 | diff --schemas FILE --id orders                     | Name two things
          2 | diff --schemas FILE --id orders --to-table t        | Name two things
          2 | ddl --schemas FILE --id orders                      | Name the database with --to
          1 | show --schemas FILE --id order                      | Use one of orders, brief, nested
          1 | show --schemas absent.conf                          | There is no file absent.conf
          """)
  void aSlipIsExplained(int exitCode, String words, String message) {
    assertThat(cli.run(exitCode, words).get(0)).contains(message);
  }
}
