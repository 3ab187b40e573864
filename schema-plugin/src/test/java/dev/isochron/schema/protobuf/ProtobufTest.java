package dev.isochron.schema.protobuf;

import static dev.isochron.schema.LocalDefinitions.faultOf;
import static dev.isochron.schema.LocalDefinitions.fieldsOf;
import static dev.isochron.schema.LocalDefinitions.inside;
import static dev.isochron.schema.LocalDefinitions.load;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Api;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Mixin;
import com.google.protobuf.Struct;
import com.google.protobuf.Syntax;
import dev.isochron.protobuf.ProtobufMapper;
import dev.isochron.schema.definition.ResolvedSchema;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Descriptor sets and messages that the real protoc made. */
class ProtobufTest {
  @TempDir private static Path folder;
  private static Protoc protoc;
  private static Path file;
  private static DescriptorSet set;

  @BeforeAll
  static void compile() throws Exception {
    protoc = new Protoc(folder);
    file = protoc.descriptorSet("--include_imports", "legacy.proto");
    set = new DescriptorSet(Files.readAllBytes(file));
  }

  private static String keys(Path descriptors, String message) {
    return "kind: protobuf, schema: \"" + descriptors + "\", message: " + message;
  }

  private static ProtobufMapper mapper(String type) {
    return ProtobufMapper.of(set.message(type));
  }

  private static DynamicMessage message(String type, String text) throws Exception {
    return DynamicMessage.parseFrom(set.message(type), protoc.encode(type, text));
  }

  private static StructuredRecord record(String type, String text) throws Exception {
    return mapper(type).toRecord(message(type, text));
  }

  @Test
  void everyScalarArrivesAtItsLimit() throws Exception {
    StructuredRecord record =
        record(
            "shop.Scalars",
            """
            a_double: -0.0 a_float: 0.1 an_int32: -2147483648 an_int64: -9223372036854775808
            a_uint32: 4294967295 a_uint64: 18446744073709551615 a_sint32: -1 a_sint64: -2
            a_fixed32: 2147483648 a_fixed64: 9223372036854775808 an_sfixed32: -3 an_sfixed64: -4
            a_bool: true a_string: "é😀" some_bytes: "\\000\\377"
            """);

    assertThat(fieldsOf(record.getSchema()))
        .containsExactly(
            "a_double double",
            "a_float float",
            "an_int32 int",
            "an_int64 long",
            "a_uint32 long",
            "a_uint64 decimal(20,0)",
            "a_sint32 int",
            "a_sint64 long",
            "a_fixed32 long",
            "a_fixed64 decimal(20,0)",
            "an_sfixed32 int",
            "an_sfixed64 long",
            "a_bool boolean",
            "a_string string",
            "some_bytes bytes");
    assertThat(record.getSchema().getFields())
        .<Object>extracting(
            field ->
                field.getName().matches("a_(uint|fixed)64")
                    ? record.getDecimal(field.getName())
                    : record.get(field.getName()))
        .containsExactly(
            -0.0,
            0.1f,
            Integer.MIN_VALUE,
            Long.MIN_VALUE,
            4_294_967_295L,
            new BigDecimal("18446744073709551615"),
            -1,
            -2L,
            2_147_483_648L,
            new BigDecimal("9223372036854775808"),
            -3,
            -4L,
            true,
            "é😀",
            new byte[] {0, -1});
  }

  @Test
  void aDefinitionHasItsShapesAndItsNumbers() throws IOException {
    ResolvedSchema resolved = load(keys(file, "Order"));

    Schema schema = Schema.parseJson(resolved.schema().toString());
    assertThat(fieldsOf(schema))
        .containsExactly(
            "lines array<record>",
            "by_sku map<string,record>",
            "counts map<decimal(20,0),long>",
            "state enum(NEW,PAID)",
            "contact record?",
            "rank int?",
            "serial decimal(20,0)?",
            "tags array<string>");
    assertThat(fieldsOf(inside(schema, "contact")))
        .containsExactly("email string?", "phone long?", "nobody boolean?");
    assertThat(Stream.of("lines", "lines.sku", "by_sku.state", "contact", "contact.phone", "tags"))
        .extracting(path -> resolved.numberOf(path).orElse(null))
        .containsExactly(1, 7, 8, null, 21, 9);
  }

  @Test
  void containersOneofsAndPresenceArrive() throws Exception {
    StructuredRecord full =
        record(
            "shop.Order",
            """
            lines {sku: "a"} lines {sku: "b" state: PAID} by_sku {key: "k" value {sku: "c"}}
            counts {key: 255 value: 4294967295} phone: 0 rank: 0 serial {} tags {value: "x"} tags {}
            """);
    StructuredRecord empty = record("shop.Order", "");

    assertThat(full.<List<StructuredRecord>>get("lines"))
        .extracting(line -> line.get("sku") + " " + line.get("state"))
        .containsExactly("a NEW", "b PAID");
    assertThat(full.<Map<String, StructuredRecord>>get("by_sku").get("k").<String>get("sku"))
        .isEqualTo("c");
    assertThat(full.<Object>get("counts"))
        .isEqualTo(Map.of(ByteBuffer.wrap(new byte[] {0, -1}), 4_294_967_295L));
    assertThat(Stream.of("email", "phone", "nobody"))
        .<Object>extracting(full.<StructuredRecord>get("contact")::get)
        .containsExactly(null, 0L, null);
    assertThat(full.getDecimal("serial")).isEqualTo(BigDecimal.ZERO);
    assertThat(Stream.of("rank", "tags"))
        .<Object>extracting(full::get)
        .containsExactly(0, List.of("x", ""));
    assertThat(Stream.of("lines", "by_sku", "state", "contact", "rank", "serial"))
        .<Object>extracting(empty::get)
        .containsExactly(List.of(), Map.of(), "NEW", null, null, null);
    assertThat(
            record("shop.Order", "nobody {}")
                .<StructuredRecord>get("contact")
                .<Boolean>get("nobody"))
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          at   | seconds: 253402300799 nanos: 999999000   | 253402300799999999  | 0
          at   | seconds: -62135596800                    | -62135596800000000  | 0
          at   | seconds: -1 nanos: 999999999             | -1                  | 1
          took | seconds: -315576000000 nanos: -999999000 | -315576000000999999 | 0
          took | seconds: 1 nanos: 1999                   | 1000001             | 1
          took | nanos: -1999                             | -1                  | 1
          """)
  void timesAreMicrosecondsAndDroppedDigitsAreCounted(
      String field, String parts, long micros, long truncated) throws Exception {
    ProtobufMapper mapper = mapper("shop.Times").truncating();

    assertThat(mapper.toRecord(message("shop.Times", field + " {" + parts + "}")).<Long>get(field))
        .isEqualTo(micros);
    assertThat(mapper.truncatedValues()).isEqualTo(truncated);
  }

  @Test
  void nanosecondsStopTheConversionUnlessTheyAreKept() throws Exception {
    DynamicMessage message = message("shop.Times", "at {seconds: 86400 nanos: 1}");

    assertThatThrownBy(() -> mapper("shop.Times").truncating().strict().toRecord(message))
        .hasMessageContaining("below a microsecond");
    assertThatThrownBy(() -> mapper("shop.Times").toRecord(message))
        .hasMessage(
            "In the field 'at', the value '1970-01-02T00:00:00.000000001Z' has digits below a microsecond. A mapper from truncating() drops those digits, and one from keepingNanos() keeps them.");
    StructuredRecord kept = mapper("shop.Times").keepingNanos().toRecord(message).get("at");
    assertThat(Stream.of("seconds", "nanos"))
        .<Object>extracting(kept::get)
        .containsExactly(86_400L, 1);
    assertThat(fieldsOf(load(keys(file, "Times")).schema()))
        .containsExactly("at timestamp?", "took long?");
    assertThat(fieldsOf(inside(load(keys(file, "Times") + ", keepNanos: true").schema(), "took")))
        .containsExactly("seconds long", "nanos int");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          shop.Times | at {seconds: 253402300800}  | 'at', 253402300800 seconds and 0 nanos are not a valid Timestamp
          shop.Times | at {nanos: -1}              | 'at', 0 seconds and -1 nanos are not a valid Timestamp
          shop.Times | took {seconds: 1 nanos: -1} | 'took', 1 seconds and -1 nanos are not a valid Duration
          shop.Order | lines {state: 9}            | 'lines.state', the number 9 has no symbol in shop.State
          """,
      quoteCharacter = '`')
  void aValueWithNoMeaningIsRefused(String type, String text, String problem) {
    assertThatThrownBy(() -> record(type, text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("In the field " + problem + ".");
  }

  @Test
  void whatTheDescriptorDoesNotKnowIsNotDropped() throws Exception {
    DynamicMessage newer =
        DynamicMessage.parseFrom(
            set.message("shop.Line"), protoc.encode("shop.Scalars", "a_string: 'x'"));

    assertThatThrownBy(() -> mapper("shop.Line").toRecord(newer))
        .hasMessageContainingAll("[14]", "shop.Line");
    assertThatThrownBy(() -> mapper("shop.Times").toRecord(newer))
        .hasMessageContaining("is a shop.Line");
  }

  @Test
  void proto2HasRequiredFieldsGroupsAndCheckedText() throws Exception {
    StructuredRecord row = record("legacy.Row", "name: 'a' Part {line {n: 3}}");

    assertThat(fieldsOf(row.getSchema()))
        .containsExactly("name string", "count int?", "size enum(SMALL)?", "part record?");
    assertThat(row.<Integer>get("count")).isNull();
    assertThat(row.<StructuredRecord>get("part").<StructuredRecord>get("line").<Integer>get("n"))
        .isEqualTo(3);
    assertThatThrownBy(
            () ->
                mapper("legacy.Row").toRecord(DynamicMessage.newBuilder(set.message("legacy.Row"))))
        .hasMessage("In the field 'name', a required value is missing.");
    assertThatThrownBy(
            () -> DynamicMessage.parseFrom(set.message("legacy.Row"), new byte[] {10, 1, -1}))
        .hasMessageContaining("UTF-8");
  }

  @Test
  void aGeneratedClassServesAsItsDescriptor() {
    ProtobufMapper mapper = ProtobufMapper.of(Api.class);

    StructuredRecord api =
        mapper.toRecord(
            Api.newBuilder()
                .setName("shop")
                .setSyntax(Syntax.SYNTAX_PROTO3)
                .addMixins(Mixin.newBuilder().setRoot("v1"))
                .build());

    assertThat(Stream.of("name", "syntax", "source_context"))
        .<Object>extracting(api::get)
        .containsExactly("shop", "SYNTAX_PROTO3", null);
    assertThat(api.<List<StructuredRecord>>get("mixins").get(0).<String>get("root"))
        .isEqualTo("v1");
    assertThat(mapper.fieldNumbers()).containsEntry("mixins", 6).containsEntry("mixins.root", 2);
    assertThatThrownBy(() -> ProtobufMapper.of(DynamicMessage.class))
        .hasMessageContaining("not a class that protoc generated");
    assertThatThrownBy(() -> ProtobufMapper.of(Struct.class))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("recursive");
  }

  @Test
  void aBadDefinitionSaysWhy() throws Exception {
    assertThat(faultOf(keys(file, "Folder")).problem())
        .startsWith(
            "Schema 'it', key 'message', line 1: The type shop.Folder is recursive (shop.Folder > shop.File > shop.Folder)");
    assertThat(faultOf(keys(file, "Line")).toString())
        .contains("several messages 'Line'", "shop.Order.Line, shop.Line");
    assertThat(faultOf(keys(file, "Absent")).toString())
        .contains("no message 'Absent'", "shop.Scalars");
    assertThat(faultOf(keys(Path.of("src/test/resources/shop.proto"), "Order")).toString())
        .contains("key 'schema'", "not a descriptor set", "--descriptor_set_out");
    assertThat(faultOf(keys(protoc.descriptorSet("legacy.proto"), "Row")).toString())
        .contains("The import 'shop.proto' is not in the descriptor set", "--include_imports");
  }

  @Test
  void theWellKnownTypesNeedNotBeInTheSet() throws Exception {
    assertThat(fieldsOf(load(keys(protoc.descriptorSet("shop.proto"), "shop.Times")).schema()))
        .containsExactly("at timestamp?", "took long?");
  }
}
