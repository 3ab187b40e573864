package dev.isochron.values;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/** Epoch arithmetic. Everything floors, so times before 1970 move towards the past too. */
public final class Epochs {
  public static final long MICROS_PER_SECOND = 1_000_000;
  public static final long MILLIS_PER_SECOND = 1_000;
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private Epochs() {}

  /**
   * Whole units since 1970.
   *
   * @throws ArithmeticException if they overflow 64 bits
   */
  public static long toUnits(Instant instant, long unitsPerSecond) {
    return toUnits(instant.getEpochSecond(), instant.getNano(), unitsPerSecond);
  }

  private static long toUnits(long seconds, int nanos, long unitsPerSecond) {
    long fraction = nanos / (NANOS_PER_SECOND / unitsPerSecond);
    if (seconds < 0 && fraction > 0) {
      // The whole seconds alone overflow for the least values that do fit.
      return Math.addExact(
          Math.multiplyExact(seconds + 1, unitsPerSecond), fraction - unitsPerSecond);
    }
    return Math.addExact(Math.multiplyExact(seconds, unitsPerSecond), fraction);
  }

  /**
   * Signed whole microseconds.
   *
   * @throws ArithmeticException if they overflow 64 bits
   */
  public static long toMicros(Duration duration) {
    return toUnits(duration.getSeconds(), duration.getNano(), MICROS_PER_SECOND);
  }

  public static Instant toInstant(long units, long unitsPerSecond) {
    return Instant.ofEpochSecond(
        Math.floorDiv(units, unitsPerSecond),
        Math.floorMod(units, unitsPerSecond) * (NANOS_PER_SECOND / unitsPerSecond));
  }

  public static LocalDateTime clockInUtc(Instant instant) {
    return Clocks.at(instant, ZoneOffset.UTC);
  }

  /** A repeated time takes the earlier offset; a skipped one is invalid. */
  public static ZonedDateTime inZone(LocalDateTime clock, ZoneId zone) throws UnfitValueException {
    return ZonedDateTime.ofStrict(clock, Clocks.offsetOf(clock, zone, "the zone"), zone);
  }

  public static Duration durationOfMicros(long micros) {
    return Duration.ofSeconds(
        Math.floorDiv(micros, MICROS_PER_SECOND), Math.floorMod(micros, MICROS_PER_SECOND) * 1000);
  }

  /** The nanoseconds between neighbouring values of a type that keeps this many digits. */
  static int nanosPerStep(int fractionDigits) {
    int step = 1;
    for (int digits = 9; digits > fractionDigits; digits--) {
      step *= 10;
    }
    return step;
  }
}
