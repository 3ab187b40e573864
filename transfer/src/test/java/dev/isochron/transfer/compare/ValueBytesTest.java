package dev.isochron.transfer.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.values.Sha256;
import java.math.BigDecimal;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ValueBytesTest {
  private static void assertAscending(Stream<?> values) {
    List<byte[]> bytes = values.map(ValueBytes::of).toList();
    for (int i = 1; i < bytes.size(); i++) {
      assertThat(Arrays.compareUnsigned(bytes.get(i - 1), bytes.get(i))).as("at " + i).isNegative();
    }
  }

  private static byte[] fingerprint(Object value) {
    return ValueBytes.fingerprint(value, Sha256.newDigest());
  }

  @Test
  void numbersSortByValue() {
    assertAscending(
        Stream.of("-1e30", "-10", "-1.51", "-1.5", "-0.001", "0", "0.001", "1.5", "1.51", "2", "10")
            .map(BigDecimal::new));
    assertAscending(
        Stream.of(Double.NEGATIVE_INFINITY, -2.0, -1.0, -0.0, 0.0, Double.MIN_VALUE, Double.NaN));
  }

  @Test
  void aDecimalsScaleDoesNotCount() {
    assertThat(fingerprint(new BigDecimal("1500.00")))
        .isEqualTo(fingerprint(new BigDecimal("1.5e3")));
    assertThat(fingerprint(new BigDecimal("0.00"))).isEqualTo(fingerprint(BigDecimal.ZERO));
  }

  @Test
  void aLongValueCountsToItsEnd() {
    String start = "x".repeat(100_000);

    assertThat(fingerprint(start + "a")).hasSize(96).isNotEqualTo(fingerprint(start + "b"));
  }

  @Test
  void aRegionIsNotItsOffset() {
    assertThat(fingerprint(ZonedDateTime.parse("2023-07-01T12:00+05:30[Asia/Kolkata]")))
        .isNotEqualTo(fingerprint(ZonedDateTime.parse("2023-07-01T12:00+05:30")));
  }

  @Test
  void shownValuesComeBack() {
    for (Object value :
        Arrays.asList(null, "", "é😀", "\ud800?", new byte[] {0, -1}, Cell.Unreadable.IN_TO)) {
      assertThat(ValueBytes.shown(ValueBytes.of(value))).isEqualTo(value);
    }
  }
}
