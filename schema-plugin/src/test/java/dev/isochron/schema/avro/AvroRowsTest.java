package dev.isochron.schema.avro;

import static dev.isochron.schema.avro.WrittenAvro.encoded;
import static dev.isochron.schema.avro.WrittenAvro.field;
import static dev.isochron.schema.avro.WrittenAvro.file;
import static dev.isochron.schema.avro.WrittenAvro.logical;
import static dev.isochron.schema.avro.WrittenAvro.record;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.schema.FileUnderTest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AvroRowsTest {
  private static final String ID = field("id", "'long'");

  @TempDir private Path folder;

  private FileUnderTest by(String fields) throws IOException {
    return FileUnderTest.by(
        "kind: avro, schema: \""
            + Files.writeString(folder.resolve("row.avsc"), record(fields))
            + "\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2"})
  void readsEveryTypeInEveryCodec(String codec) throws IOException {
    String fields =
        String.join(
            ",",
            ID,
            field("at", logical("long", "timestamp-nanos")),
            field("clock", logical("long", "local-timestamp-nanos")),
            field("day", logical("int", "date")),
            field("time", logical("int", "time-millis")),
            field(
                "price",
                "{'type':'fixed','name':'P','size':2,'logicalType':'decimal','precision':4,'scale':2}"),
            field("either", "['null','string','long']"),
            field(
                "lines",
                "{'type':'array','items':{'type':'record','name':'Line','fields':[{'name':'state','type':{'type':'enum','name':'S','symbols':['NEW','PAID']}},{'name':'raw','type':'bytes'}]}}"),
            field("rates", "{'type':'map','values':['null','float']}"));
    byte[] file =
        file(
            fields,
            codec,
            "{'id':1,'at':-1,'clock':1000000001,'day':-171664,'time':1500,'price':'\\u00ff\\u00f9','either':{'long':7},'lines':[{'state':'PAID','raw':'\\u00ff'}],'rates':{'é':{'float':0.1},'b':null}}");
    assertThat(by(fields).failure(file)).contains("column 'at'", "onPrecisionLoss=micros");
    FileUnderTest enumerator = by(fields).with("onPrecisionLoss", "micros");

    assertThat(enumerator.rows(file))
        .isEqualTo(enumerator.rows(FileUnderTest.gzip(file)))
        .containsExactly(
            "1|1969-12-31T23:59:59.999999Z|1970-01-01T00:00:01.000000001|1500-01-01|00:00:01.5|-0.07|7|[{\"state\":\"PAID\",\"raw\":\"ff\"}]|{\"é\":0.1,\"b\":null}");
    assertThat(enumerator.events).containsExactly("truncated at", "truncated at");
  }

  @Test
  void anOlderFileIsReadByNamesAliasesDefaultsUnitsAndScales() throws IOException {
    String decimal = "{'type':'bytes','logicalType':'decimal','precision':6,'scale':%d}";
    byte[] old =
        file(
            String.join(
                ",",
                field("when", logical("long", "timestamp-millis")),
                field("ID", "'int'"),
                field("price", decimal.formatted(1))),
            "null",
            "{'when':1500,'ID':7,'price':'\\u0005'}");

    assertThat(
            by(String.join(
                    ",",
                    ID,
                    "{'name':'at','aliases':['when'],'type':"
                        + logical("long", "timestamp-micros")
                        + "}",
                    field("price", decimal.formatted(3)),
                    "{'name':'tags','type':{'type':'array','items':'string'},'default':['new']}",
                    "{'name':'note','type':['string','null'],'default':null}"))
                .rows(old))
        .containsExactly("7|1970-01-01T00:00:01.5Z|0.500|[\"new\"]|NULL");
  }

  @Test
  void aFileOfAnotherShapeIsRefusedBeforeItsFirstRow() throws IOException {
    assertThat(
            by(ID + "," + field("name", "'string'"))
                .failure(file(ID + "," + field("note", "'string'"), "null")))
        .contains("its schema lacks 'name', and has 'note'");
    assertThat(by(field("id", logical("long", "timestamp-micros"))).failure(file(ID, "null")))
        .contains("column 'id': it is stored as long, which cannot be read as timestamp");
    assertThat(by(ID).failure("id\n1")).contains("not an Avro container file. Set format");
    assertThat(by(ID).failure(file(field("next", "['null','Row']"), "null")))
        .contains("is recursive");
    assertThat(
            by(ID)
                .failure(
                    file(
                        field(
                            "id", "{'type':'array','items':".repeat(65) + "'int'" + "}".repeat(65)),
                        "null")))
        .contains("more than 64 levels deep");
  }

  @Test
  void aDefinitionAndAFileNeedNotBeOfOneKind() throws IOException {
    assertThat(
            FileUnderTest.delimited("id byte")
                .named("a.avro")
                .with("onInvalidValue", "null")
                .rows(file(ID, "null", "{'id':5}", "{'id':300}")))
        .containsExactly("5", "NULL");
    assertThat(
            by(ID + "," + field("name", "'string'"))
                .named("a.csv")
                .with("onInvalidValue", "error")
                .rows("id,name\n1,\n,b"))
        .containsExactly(
            "1|",
            "File 'a.csv', line 3, column 'id': there is no value, and the field is not nullable. NULL|b");
    assertThat(by(field("ids", "{'type':'array','items':'int'}")).named("a.csv").failure(""))
        .contains("cannot hold the field 'ids', of type array<int>");
  }

  @Test
  void aNestedValueThatDoesNotFitFollowsThePolicy() throws IOException {
    String times =
        field("times", "{'type':'array','items':['null'," + logical("int", "time-millis") + "]}");
    byte[] file =
        file(
            ID + "," + times,
            "null",
            "{'id':1,'times':[]}",
            "{'id':2,'times':[{'int':86400000},{'int':0}]}");
    FileUnderTest enumerator = by(ID + "," + times);
    String problem =
        "File 'data', record 2, column 'times': the value '86400000' is not a time of day.";

    assertThat(enumerator.failure(file)).startsWith(problem);
    assertThat(enumerator.with("onInvalidValue", "null").rows(file))
        .containsExactly("1|[]", "2|[null,\"00:00:00\"]");
    assertThat(enumerator.with("onInvalidValue", "error").rows(file))
        .containsExactly("1|[]", problem + " 2|[\"86400000\",\"00:00:00\"]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
      'string'                        # 02e9               # is not UTF-8
      'string'                        # feffffff0f         # a value runs past the end of its block
      {'type':'array','items':'null'} # feffffffffffff7f   # more than the limit of 1000000 values
      ['null','int']                  # 04                 # has no choice 2
      'int'                           # 0202               # a block holds more than its records
      'double'                        # 00                 # a record runs past the end of its block
      """)
  void whatAvroWouldSwallowOrAllocateIsRefused(String type, String hex, String error)
      throws IOException {
    assertThat(
            by(field("v", type))
                .failure(encoded(field("v", type), "null", HexFormat.of().parseHex(hex))))
        .contains(error);
  }

  @Test
  void aDecimalOfEndlessDigitsIsNotWorkedOut() throws IOException {
    String price = field("v", "{'type':'bytes','logicalType':'decimal','precision':6,'scale':2}");

    assertThat(
            by(price)
                .failure(
                    encoded(
                        price, "null", HexFormat.of().parseHex("80808001" + "7f".repeat(1 << 20)))))
        .contains("more than 1000 digits");
  }

  @Test
  void aBlockThatIsMeasuredFirstArrivesWhole() throws IOException {
    String text = field("v", "'string'");
    byte[] record =
        ByteBuffer.allocate(4 + (5 << 20))
            .put(HexFormat.of().parseHex("80808005"))
            .put("0123456789abcdef".repeat(5 << 16).getBytes(StandardCharsets.US_ASCII))
            .array();

    for (String codec : List.of("deflate", "zstandard")) {
      String value = by(text).all(encoded(text, codec, record)).get(0).record().get("v");
      assertThat(value.equals("0123456789abcdef".repeat(5 << 16))).as(codec).isTrue();
    }
  }

  @Test
  void aRecordAndABlockHaveLimits() throws IOException {
    String blob = field("v", "'bytes'");
    byte[] large =
        ByteBuffer.allocate(4 + (16 << 20)).put(HexFormat.of().parseHex("80808010")).array();

    assertThat(by(blob).failure(encoded(blob, "deflate", large)))
        .contains("record 1: the record is larger than the limit of 16 MiB");
    for (String codec : List.of("deflate", "snappy", "zstandard")) {
      assertThat(by(blob).failure(encoded(blob, codec, new byte[65 << 20])))
          .contains("larger than the limit of 64 MiB");
    }
  }

  @Test
  void aFileThatIsCutInsideABlockIsNeverTakenForWhole() throws IOException {
    byte[] whole = file(ID, "deflate", "{'id':1}", "{'id':2}");
    FileUnderTest enumerator = by(ID);

    for (int length = file(ID, "deflate", "{'id':1}").length + 1; length < whole.length; length++) {
      assertThat(enumerator.failure(Arrays.copyOf(whole, length)))
          .contains("record 2: the file ends too early");
    }
  }
}
