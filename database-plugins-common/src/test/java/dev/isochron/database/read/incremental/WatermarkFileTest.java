package dev.isochron.database.read.incremental;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

class WatermarkFileTest {
  /** As the first release stored it. Every later one must find it and read it. */
  private static final String FORMAT_1 =
      "{\"format\":1,\"pipeline\":\"orders\",\"stage\":\"in\",\"server\":\"0123456789abcdef\",\"table\":\"shop/public.t\",\"column\":\"k\",\"mark\":\"9999-12-31T23:59:59.9999999\"}\n";

  private static final String FORMAT_2 =
      "{\"format\":2,\"pipeline\":\"orders\",\"stage\":\"in\",\"server\":\"0123456789abcdef\",\"table\":\"shop/public.t\",\"column\":\"k\",\"mark\":\"20\","
          + "\"overlapStart\":\"19.5\",\"rows\":\"//////////8AAAAAAAAAAg==\",\"keys\":\"AAAAAAAAAAM=\"}\n";

  private final WatermarkFile file =
      new WatermarkFile("orders", "in", "0123456789abcdef", "shop/public.t", "k");

  private Watermark parse(String content) throws IOException {
    return file.parse(new ByteArrayInputStream(content.getBytes(StandardCharsets.UTF_8)));
  }

  @Test
  void keepsItsNameAndItsForm() throws IOException {
    assertThat(file.name())
        .isEqualTo("5716bec618f2427a2583c5c26d097ca9531523ba4b2344cfd4eefc6b777d50b7.json");
    Watermark watermark =
        new Watermark(
            "20", new BigDecimal("19.5"), OverlapDigests.of(new long[] {2, -1}, new long[] {3}));
    assertThat(file.contentFor(watermark)).asString(StandardCharsets.UTF_8).isEqualTo(FORMAT_2);
  }

  @Test
  void readsFormat1AsAMarkWithNoOverlap() throws IOException {
    assertThat(parse(FORMAT_1).value()).contains("9999-12-31T23:59:59.9999999");
    assertThat(parse(FORMAT_1).overlap()).isEmpty();
  }

  @Test
  void readsFormat2() throws IOException {
    Watermark watermark = parse(FORMAT_2);
    assertThat(watermark.value()).contains("20");
    assertThat(watermark.overlapStart()).contains(new BigDecimal("19.5"));
    assertThat(watermark.overlap().orElseThrow().rows()).containsExactly(-1, 2);
    assertThat(watermark.overlap().orElseThrow().keys()).containsExactly(3);
  }

  @Test
  void remembersARunThatFoundNoValue() throws IOException {
    assertThat(
            parse(new String(file.contentFor(new Watermark(null)), StandardCharsets.UTF_8)).value())
        .isEmpty();
  }

  @Test
  void refusesWhatItCannotBeSureOf() {
    assertThatThrownBy(() -> parse(FORMAT_1.replace(":1,", ":3,")))
        .hasMessageContaining("later release");
    assertThatThrownBy(() -> parse(FORMAT_1.replace("0123", "3210")))
        .hasMessageContaining("another host");
    for (String damaged :
        List.of(
            "",
            "[]",
            "{\"format\":1}",
            FORMAT_1.substring(0, 110),
            FORMAT_1.replace(":1,", ":2,"),
            FORMAT_2.replace("AAM=", "A?"),
            "{\"format\":\"x\",\"mark\":\"1\"}")) {
      assertThatThrownBy(() -> parse(damaged)).as(damaged).hasMessage("it is not a watermark");
    }
  }
}
