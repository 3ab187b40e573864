package dev.isochron.schema.avro;

import static dev.isochron.schema.LocalDefinitions.faultOf;
import static dev.isochron.schema.LocalDefinitions.fieldsOf;
import static dev.isochron.schema.LocalDefinitions.inside;
import static dev.isochron.schema.LocalDefinitions.load;
import static org.assertj.core.api.Assertions.assertThat;

import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroFileTest {
  @TempDir private Path folder;

  private String keysFor(String content) throws IOException {
    return "kind: avro, schema: \""
        + Files.writeString(folder.resolve("a.avsc"), content.replace('\'', '"'))
        + "\"";
  }

  private String keysForField(String type) throws IOException {
    return keysFor("{'type':'record','name':'R','fields':[{'name':'v','type':" + type + "}]}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'int'                                                                  | int
          ['null','string']                                                      | string?
          ['bytes']                                                              | bytes
          ['null','long','string']                                               | union<long,string>
          ['bytes',{'type':'fixed','name':'F','size':2}]                         | bytes
          {'type':'int','logicalType':'date'}                                    | date
          {'type':'int','logicalType':'time-millis'}                             | time-millis
          {'type':'long','logicalType':'time-micros'}                            | time
          {'type':'long','logicalType':'timestamp-millis'}                       | timestamp-millis
          ['null',{'type':'long','logicalType':'timestamp-micros'}]              | timestamp?
          {'type':'long','logicalType':'timestamp-nanos'}                        | timestamp
          {'type':'long','logicalType':'local-timestamp-millis'}                 | datetime
          {'type':'long','logicalType':'local-timestamp-micros'}                 | datetime
          {'type':'string','logicalType':'uuid'}                                 | string
          {'type':'long','logicalType':'furlongs'}                               | long
          {'type':'bytes','logicalType':'decimal','precision':9}                 | decimal(9,0)
          {'type':'fixed','name':'F','size':8,'logicalType':'decimal','precision':18,'scale':4} | decimal(18,4)
          {'type':'enum','name':'E','symbols':['A','B']}                         | enum(A,B)
          {'type':'map','values':{'type':'array','items':'float'}}               | map<string,array<float>>
          """)
  void everyTypeHasItsField(String avro, String expected) throws IOException {
    assertThat(fieldsOf(load(keysForField(avro)).schema())).containsExactly("v " + expected);
  }

  @Test
  void namedTypesAreReusedAndSurviveCdapsJson() throws IOException {
    Schema schema =
        load(keysFor(
                """
                // An order.
                {'type':'record','name':'Order','namespace':'shop','fields':[
                  {'name':'from','type':{'type':'record','name':'Address','fields':[
                    {'name':'zone','type':{'type':'enum','name':'Zone','symbols':['IN','OUT']}}]}},
                  {'name':'to','type':['null','Address']},
                  {'name':'zone','type':'Zone'}]}
                """))
            .schema();

    Schema again = Schema.parseJson(schema.toString());
    assertThat(fieldsOf(again)).containsExactly("from record", "to record?", "zone enum(IN,OUT)");
    assertThat(fieldsOf(inside(again, "to"))).containsExactly("zone enum(IN,OUT)");
  }

  @Test
  void defaultsAreCheckedOnlyOnRequest() throws IOException {
    String keys = keysForField("'int','default':'none'");

    assertThat(fieldsOf(load(keys).schema())).containsExactly("v int");
    assertThat(faultOf(keys + ", validateDefaults: true").problem())
        .contains("Invalid default for field v");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ['null','R']                                                     | The type R is recursive (R > R)
          'Absent'                                                         | Absent
          {'type':'bytes','logicalType':'decimal','precision':2,'scale':3} | The decimal of the field 'v' is invalid
          {'type':'record','name':'None','fields':[]}                      | The record None has no fields
          []                                                               | has no types
          """)
  void whatCdapCannotHoldIsRefused(String type, String problem) throws IOException {
    assertThat(faultOf(keysForField(type)).problem())
        .startsWith("Schema 'it', key 'schema', line 1: ")
        .contains(problem);
  }

  @Test
  void aSchemaOfTooManyValuesIsRefusedBeforeItIsBuilt() throws IOException {
    assertThat(faultOf(keysForField("'int','x':[" + "[],".repeat(1_000_000) + "1]")).problem())
        .contains("limit of 1000000 JSON values");
  }

  @Test
  void aFileThatIsNoSchemaIsNeverQuoted() throws IOException {
    assertThat(faultOf(keysFor("{'private_key':'hunter2'}")).toString())
        .contains("not the schema of an Avro record")
        .doesNotContain("hunter2");
    assertThat(faultOf(keysFor("\nhunter2")).toString())
        .contains("not JSON at its line 2")
        .doesNotContain("hunter2");
    assertThat(faultOf(keysFor(" ".repeat(17 << 20))).toString()).contains("larger than 16 MiB");
  }

  @Test
  void aFewTypesThatUnfoldIntoMillionsAreRefused() throws IOException {
    String type = "{'type':'record','name':'T0','fields':[{'name':'a','type':'int'}]}";
    for (int level = 1; level < 30; level++) {
      type =
          "{'type':'record','name':'T%d','fields':[{'name':'a','type':%s},{'name':'b','type':'T%d'}]}"
              .formatted(level, type, level - 1);
    }

    assertThat(faultOf(keysFor(type)).problem()).contains("more than 100000 fields");
  }
}
