package dev.isochron.transfer.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowSumTest {
  private static RowSum sum(List<?>... rows) {
    RowSum sum = new RowSum(1, 2);
    for (List<?> row : rows) {
      row.forEach(sum::value);
      sum.endRow();
    }
    return sum;
  }

  private static List<?> row(Object... values) {
    return Arrays.asList(values);
  }

  /** The expected bytes are those of {@code openssl mac SIPHASH}, for the key 00 to 0f. */
  @Test
  void theHashIsSipHash() {
    SipHash hash = new SipHash(0x0706050403020100L, 0x0f0e0d0c0b0a0908L);

    hash.finish();
    assertThat(hex(hash)).isEqualTo("a3817f04ba25a8e66df67214c7550293");
    hash.add(0x0706050403020100L);
    hash.finish();
    assertThat(hex(hash)).isEqualTo("3b62a9ba6258f5610f83e264f31497b4");
  }

  private static String hex(SipHash hash) {
    return String.format("%016x%016x", Long.reverseBytes(hash.low), Long.reverseBytes(hash.high));
  }

  @Test
  void theOrderOfRowsAndTheScaleOfNumbersDoNotCount() {
    RowSum one =
        sum(
            row(1L, new BigDecimal("1.50")),
            row(2L, new BigDecimal("1E+3")),
            row(new BigDecimal("0.00")));

    assertThat(
            one.matches(
                sum(
                    row(2L, new BigDecimal("1000.0000000000000000000")),
                    row(BigDecimal.ZERO),
                    row(1L, new BigDecimal("1.5")))))
        .isTrue();
  }

  @Test
  void pairsOfARowDoNotCancelAndValuesDoNotMove() {
    assertThat(sum(row("a"), row("a")).matches(sum(row("b"), row("b")))).isFalse();
    assertThat(sum(row("a"), row("a"), row("b")).matches(sum(row("a"), row("b"), row("b"))))
        .isFalse();
    assertThat(sum(row(1L, "a"), row(2L, "b")).matches(sum(row(1L, "b"), row(2L, "a")))).isFalse();
    assertThat(sum(row("abcd", "")).matches(sum(row("", "abcd")))).isFalse();
  }

  @Test
  void valuesThatAreNearlyTheSameAllDiffer() {
    List<?> values =
        row(
            null,
            "",
            "\0",
            "\0\0",
            "a",
            "\0a",
            "a\0",
            "abcde",
            "abcdf",
            "\ud800",
            "?",
            0L,
            1L,
            1L << 56,
            -1L,
            new BigDecimal("15"),
            new BigDecimal("1.5"),
            new BigDecimal("150"),
            new BigDecimal("-15"),
            new BigDecimal("18446744073709551631"),
            0.0,
            -0.0,
            true,
            false,
            BigDecimal.ZERO,
            new byte[0],
            new byte[1],
            new byte[9],
            LocalDate.ofEpochDay(0),
            LocalDate.MAX,
            LocalDate.ofEpochDay(0).atStartOfDay(),
            LocalDate.ofEpochDay(0).atTime(0, 0, 0, 1),
            Instant.EPOCH,
            Instant.EPOCH.plusNanos(1),
            Instant.EPOCH.plusSeconds(1),
            LocalTime.NOON,
            Cell.Unreadable.IN_FROM,
            Cell.Unreadable.IN_TO);

    for (int i = 0; i < values.size(); i++) {
      for (int j = 0; j < values.size(); j++) {
        assertThat(sum(row(values.get(i), 7L)).matches(sum(row(values.get(j), 7L))))
            .as("%s and %s", values.get(i), values.get(j))
            .isEqualTo(i == j);
      }
    }
  }
}
