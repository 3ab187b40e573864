package dev.isochron.schema.protobuf;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.CodedOutputStream;
import dev.isochron.schema.FileUnderTest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files of messages that protoc has encoded. */
class ProtobufRowsTest {
  @TempDir private static Path folder;
  private static Protoc protoc;
  private static Path set;

  @BeforeAll
  static void compile() throws Exception {
    protoc = new Protoc(folder);
    set = protoc.descriptorSet("--include_imports", "shop.proto", "legacy.proto");
  }

  private static FileUnderTest by(String message) {
    return FileUnderTest.by("kind: protobuf, schema: \"" + set + "\", message: " + message);
  }

  private static byte[] delimited(byte[]... messages) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    CodedOutputStream out = CodedOutputStream.newInstance(file);
    for (byte[] message : messages) {
      out.writeByteArrayNoTag(message);
    }
    out.flush();
    return file.toByteArray();
  }

  private static byte[] times(String text) throws Exception {
    return protoc.encode("shop.Times", text);
  }

  @Test
  void readsEachMessageEvenAnEmptyOne() throws Exception {
    byte[] file =
        delimited(
            times("at {seconds: -1 nanos: 999999999}"), times(""), times("took {seconds: 2}"));
    FileUnderTest enumerator = by("shop.Times").with("onPrecisionLoss", "micros");

    assertThat(enumerator.rows(FileUnderTest.gzip(file)))
        .containsExactly("1969-12-31T23:59:59.999999Z|NULL", "NULL|NULL", "NULL|2000000");
    assertThat(enumerator.events).containsExactly("truncated at");
    assertThat(by("shop.Times").failure(file))
        .contains("record 1, column 'at'", "below a microsecond");
    assertThat(by("shop.Times, keepNanos: true").rows(file))
        .first()
        .isEqualTo("{\"seconds\":-1,\"nanos\":999999999}|NULL");
  }

  @Test
  void anInvalidValueFollowsThePolicy() throws Exception {
    byte[] file = delimited(times("at {nanos: -1} took {seconds: 1}"));
    byte[] order = delimited(protoc.encode("shop.Order", "lines {sku: 'a' state: 9}"));

    assertThat(by("shop.Times").with("onInvalidValue", "null").rows(file))
        .containsExactly("NULL|1000000");
    assertThat(by("shop.Order").with("onInvalidValue", "null").failure(order))
        .endsWith("Null cannot stand there, so set onInvalidValue to error.");
    assertThat(by("shop.Order").with("onInvalidValue", "error").rows(order))
        .containsExactly(
            "File 'data', record 1, column 'lines.state': the number 9 has no symbol in shop.State. [{\"sku\":\"a\",\"state\":\"9\"}]|{}|{}|NEW|NULL|NULL|NULL|[]");
  }

  @ParameterizedTest
  @CsvSource({
    "00 021801, record 2: it does not fit the definition",
    "020a05, record 1: it is not a shop.Times",
    "050a00, record 1: the file ends too early",
    "80, record 1: it is not a shop.Times",
    "81808008, larger than the limit of 16 MiB",
    "ffffffff0f, larger than the limit of 16 MiB"
  })
  void aFileOfSomethingElseIsRefused(String hex, String error) {
    assertThat(
            by("shop.Times")
                .with("onInvalidValue", "null")
                .failure(HexFormat.of().parseHex(hex.replace(" ", ""))))
        .contains(error);
  }

  @Test
  void valuesAndDepthHaveLimits() throws Exception {
    assertThat(
            by("shop.Order").rows(delimited(HexFormat.of().parseHex("4a030a0178".repeat(300_000)))))
        .hasSize(1);
    assertThat(
            by("shop.Order").failure(delimited(HexFormat.of().parseHex("0a00".repeat(1_000_001)))))
        .contains("more than the limit of 1000000 values");
    assertThat(by("shop.Order").failure(delimited(HexFormat.of().parseHex("7b".repeat(50_000)))))
        .contains("too many levels of nesting");
  }
}
