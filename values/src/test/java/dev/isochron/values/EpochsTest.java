package dev.isochron.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class EpochsTest {
  private static final BigInteger BILLION = BigInteger.valueOf(1_000_000_000);

  @Provide
  Arbitrary<Long> unitsPerSecond() {
    return Arbitraries.of(Epochs.MILLIS_PER_SECOND, Epochs.MICROS_PER_SECOND);
  }

  private static BigInteger nanos(Instant instant) {
    return BigInteger.valueOf(instant.getEpochSecond())
        .multiply(BILLION)
        .add(BigInteger.valueOf(instant.getNano()));
  }

  @Property(seed = "19700101")
  void everyLongIsTheInstantThatItCounts(
      @ForAll long units, @ForAll("unitsPerSecond") long perSecond) {
    Instant instant = Epochs.toInstant(units, perSecond);

    assertThat(nanos(instant))
        .isEqualTo(
            BigInteger.valueOf(units).multiply(BILLION).divide(BigInteger.valueOf(perSecond)));
    assertThat(Epochs.toUnits(instant, perSecond)).isEqualTo(units);
  }

  @Property(seed = "19700101")
  void anInstantFloorsOrOverflows(
      @ForAll @LongRange(min = -20_000_000_000_000L, max = 20_000_000_000_000L) long seconds,
      @ForAll @IntRange(max = 999_999_999) int nanos) {
    Instant instant = Instant.ofEpochSecond(seconds, nanos);
    BigInteger micros =
        new BigDecimal(nanos(instant), 3).setScale(0, RoundingMode.FLOOR).toBigInteger();

    if (micros.bitLength() < Long.SIZE) {
      assertThat(Epochs.toUnits(instant, Epochs.MICROS_PER_SECOND)).isEqualTo(micros.longValue());
    } else {
      assertThatThrownBy(() -> Epochs.toUnits(instant, Epochs.MICROS_PER_SECOND))
          .isInstanceOf(ArithmeticException.class);
    }
  }

  @Property(seed = "19700101")
  void everyLongIsTheDurationThatItCounts(@ForAll long micros) {
    Duration duration = Epochs.durationOfMicros(micros);

    assertThat(duration).isEqualTo(Duration.ofNanos(1000).multipliedBy(micros));
    assertThat(Epochs.toMicros(duration)).isEqualTo(micros);
  }
}
