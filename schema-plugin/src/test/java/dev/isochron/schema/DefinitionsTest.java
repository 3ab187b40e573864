package dev.isochron.schema;

import static dev.isochron.schema.LocalDefinitions.faultOf;
import static dev.isochron.schema.LocalDefinitions.fieldsOf;
import static dev.isochron.schema.LocalDefinitions.load;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.schema.definition.ResolvedSchema;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DefinitionsTest {
  private static List<String> faultsIn(String hocon) {
    return catchThrowableOfType(FaultException.class, () -> Definitions.parse(hocon))
        .faults()
        .stream()
        .map(Fault::toString)
        .toList();
  }

  @Test
  void readsAJobsConfigurationAndFetchesNothing() {
    Definitions definitions =
        Definitions.parse(
            """
            money: "decimal(10, 3)"
            jobConfig: {
              jobId: nightly
              connections.postgres: [{id: db, password: ${DB_PASSWORD}}]
              schemas: [
                {
                  id: "prices", kind: "delimited", description: "Today's", metadata: ["owner=sales", "rule=a=b"]
                  schema: [{name: "price", type: ${money}}]
                }
                {id: "b", kind: "avro", schema: "absent.avsc", validateDefaults: true}
                {id: "c", kind: "hive", schema: "db", table: "t", excludeColumns: ["day"]}
                {id: "d", kind: "registry", baseUrls: ["http://registry.invalid"], schemaId: 7}
              ]
            }
            """);

    assertThat(definitions.all())
        .extracting(each -> each.id() + " " + each.kind())
        .containsExactly("prices delimited", "b avro", "c hive", "d registry");
    Definition prices = definitions.get("prices");
    assertThat(prices.description()).isEqualTo("Today's");
    assertThat(prices.metadata()).isEqualTo(Map.of("owner", "sales", "rule", "a=b"));
    assertThat(fieldsOf(prices.load(null).schema())).containsExactly("price decimal(10,3)?");
    assertThatThrownBy(() -> definitions.get("Prices"))
        .hasMessage("No definition has the id 'Prices'. Use one of prices, b, c, d.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          string          | "string"                                                            | text
          boolean         | "boolean"                                                           | boolean
          date            | {"type":"int","logicalType":"date"}                                 | date
          time            | {"type":"long","logicalType":"time-micros"}                         | time(6)
          Timestamp       | {"type":"long","logicalType":"timestamp-micros"}                    | instant(6)
          datetime        | {"type":"string","logicalType":"datetime"}                          | wall clock(6)
          integer         | "int"                                                               | integer(32)
          long            | "long"                                                              | integer(64)
          short           | "int"                                                               | integer(16)
          byte            | "int"                                                               | integer(8)
          double          | "double"                                                            | double
          float           | "float"                                                             | float
          decimal(38, 38) | {"type":"bytes","logicalType":"decimal","precision":38,"scale":38}  | decimal(38,38)
          DECIMAL(1,0)    | {"type":"bytes","logicalType":"decimal","precision":1,"scale":0}    | decimal(1)
          """)
  void everyTypeHasItsFieldAndItsColumn(String type, String json, String column) {
    ResolvedSchema resolved = load("kind: delimited, schema: [{name: v, type: \"" + type + "\"}]");

    Schema.Field field = resolved.schema().getField("v");
    assertThat(field.getSchema()).hasToString("[" + json + ",\"null\"]");
    assertThat(resolved.columnTypeOf(field).orElseThrow()).hasToString(column);
  }

  @Test
  void fixedWidthsAreKeptAndLimitText() {
    ResolvedSchema full =
        load(
            "kind: fixedFull, schema: [{name: city, type: string, width: 20}, {name: n, type: long, width: \"4\"}]");
    ResolvedSchema brief = load("kind: fixedShort, schema: [\"city:20\", \"zip code : 5\"]");

    assertThat(fieldsOf(full.schema())).containsExactly("city string?", "n long?");
    assertThat(full.widthOf("n")).contains(4);
    assertThat(full.columnTypeOf(full.schema().getField("city")).orElseThrow())
        .hasToString("text(20)");
    assertThat(fieldsOf(brief.schema())).containsExactly("city string?", "zip code string?");
    assertThat(brief.widthOf("zip code")).contains(5);
  }

  @Test
  void everyBadDefinitionGetsItsIdKeyAndLine() {
    assertThat(
            faultsIn(
                """
                schemas: [
                  {id: a, kind: delimited, schema: [
                    {name: x, type: strng}
                    {name: y, type: "decimal(39, 0)"}
                  ]}
                  {id: good, kind: fixedShort, schema: ["x:1"]}
                  {id: good, kind: fixedShort, schema: ["x:1"]}
                  {kind: avro}
                  {id: b, kind: avro, schema: b.avsc
                    validateDefault: true}
                ]
                """))
        .extracting(fault -> fault.substring(0, fault.indexOf('.', fault.indexOf(": "))))
        .containsExactly(
            "Schema 'a', key 'schema[0].type', line 3: 'strng' is not a type",
            "Schema 'a', key 'schema[1].type', line 4: There is no decimal(39, 0)",
            "Schema 'good', key 'id', line 7: An earlier definition has the same id",
            "The definitions, key 'schemas[3].id', line 8: It is missing",
            "Schema 'b', key 'validateDefault', line 10: There is no such key here");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          kind: csv                                                              | kind            | 'csv' is not a kind
          kind: delimited                                                        | schema          | It is missing
          kind: delimited, schema: []                                            | schema          | is empty
          kind: delimited, schema: a.avsc                                        | schema          | must be a list
          kind: delimited, schema: ["a:1"]                                       | schema[0]       | must be an object
          kind: delimited, schema: [{name: " ", type: long}]                     | schema[0].name  | is empty
          kind: delimited, schema: [{name: a, type: "decimal(2, 3)"}]            | schema[0].type  | There is no
          kind: delimited, schema: [{name: a, type: "decimal(0, 0)"}]            | schema[0].type  | There is no
          kind: delimited, schema: [{name: a, type: long, width: 3}]             | schema[0].width | no such key
          kind: fixedFull, schema: [{name: a, type: long}]                       | schema[0].width | It is missing
          kind: fixedFull, schema: [{name: a, type: long, width: 0}]             | schema[0].width | whole number
          kind: fixedFull, schema: [{name: a, type: long, width: 1.5}]           | schema[0].width | whole number
          kind: fixedShort, schema: ["a:0"]                                      | schema[0]       | not a name and a width
          kind: fixedShort, schema: ["a:1", "a:2"]                               | schema[1]       | also named 'a'
          kind: fixedShort, schema: ["a:1"], metadata: [owner]                   | metadata[0]     | name=value
          kind: avro, schema: "https://example.invalid/a.avsc"                   | schema          | cannot fetch a URL
          kind: avro, schema: absent.avsc                                        | schema          | no readable file absent.avsc
          kind: avro, schema: a.avsc, validateDefaults: maybe                    | validateDefaults| true or false
          kind: avro, schema: ${PATH}                                            | schema          | cannot read the environment
          kind: avro, schema: ${user.home}"/a.avsc"                              | schema          | cannot read the environment
          kind: avro, schema: ${?PATH}                                           | schema          | It is missing
          kind: hive, schema: db, table: t                                       | jdbcUrl         | It is missing
          kind: hive, schema: db, table: t, jdbcUrl: "jdbc:hive2:///"            | jdbcUrl         | not the URL of a HiveServer2
          kind: hive, schema: db, table: t, jdbcUrl: "jdbc:hive2://u:p@h/"       | jdbcUrl         | not the URL of a HiveServer2
          kind: hive, schema: db, table: t, jdbcUrl: "jdbc:hive2://h.invalid"    | jdbcUrl         | no jdbc plugin named 'hive'
          kind: registry, baseUrls: ["file:///etc"], schemaId: 1                 | baseUrls[0]     | not the URL of a registry
          kind: registry, baseUrls: ["http://h.invalid"]                         | schemaSubject   | Exactly one
          kind: registry, baseUrls: ["http://h.invalid"], schemaId: 1, version: 1| version         | has no versions
          kind: protobuf, schema: a.desc                                         | message         | It is missing
          """)
  void aFaultPointsAtItsKey(String keys, String key, String problem) {
    Fault fault = faultOf(keys);

    assertThat(fault.problem()).startsWith("Schema 'it', key '" + key + "', line 1: ");
    assertThat(fault.toString()).contains(problem);
    assertThat(fault.properties()).containsExactly("schemas");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"%s\"",
        "file(\"%s\")",
        "required(file(\"%s\"))",
        "url(\"file:%s\")",
        "classpath(\"%s\")"
      })
  void nothingIsIncluded(String form, @TempDir Path folder) throws IOException {
    Path other = Files.writeString(folder.resolve("other.conf"), "schemas: []");

    assertThat(faultsIn("# include \"this\"\n\ninclude " + form.formatted(other)))
        .singleElement()
        .asString()
        .startsWith("The definitions, line 3: They cannot include other files or URLs.");
  }

  @Test
  void aSyntaxErrorGivesItsLineAndQuotesNothing() {
    assertThat(faultsIn("schemas: [\n{id: a, kind: registry\nproperties: [token=hunter2]}]"))
        .singleElement()
        .asString()
        .startsWith("The definitions, line 3: This is not valid HOCON.")
        .doesNotContain("hunter2");
    assertThat(faultsIn("")).singleElement().asString().contains("key 'schemas'", "It is missing");
    assertThat(faultsIn("schemas: " + "[".repeat(100_000)))
        .singleElement()
        .asString()
        .contains("nested too deeply");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k%2$d: [%1$s]|${k%d},",
        "k%2$d: %1$s|${k%d}",
        "k0: %1$s|${k0}",
        "k0: %1$s|${?\"k0\"}",
        "k%2$d: ${none} {v: [%1$s]}|${k%d.v},"
      })
  void keysThatMultiplyEachOtherAreRefusedBeforeTheyAreFilledIn(String form) {
    String[] lineAndUse = form.split("\\|");
    StringBuilder text = new StringBuilder("schemas: []\nk0: [a]\n");
    for (int key = 1; key <= 9; key++) {
      text.append(lineAndUse[0].formatted(lineAndUse[1].formatted(key - 1).repeat(10), key))
          .append('\n');
    }

    assertThatThrownBy(() -> Definitions.parse(text.toString()))
        .hasMessageContaining("limit of 4 MiB");
  }

  @Test
  void ordinarySubstitutionsAndAppendsPass() {
    String text =
        "columns: [\"zip:5\"]\n"
            + IntStream.range(0, 60)
                .mapToObj("schemas += {id: d%d, kind: fixedShort, schema: ${columns}}\n"::formatted)
                .collect(Collectors.joining());

    assertThat(Definitions.parse(text).all()).hasSize(60);
  }

  @Test
  void aTextPastTheLimitIsRefusedUnread() {
    assertThatThrownBy(() -> Definitions.parse("schemas: [" + "1,".repeat(1 << 19) + "]"))
        .hasMessageContaining("limit of 1 MiB");
  }
}
