package dev.isochron.values;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.List;

/** Conversions between dates, clocks and instants. */
public final class Clocks {
  private static final Duration DAY = Duration.ofDays(1);

  private Clocks() {}

  /** A repeated time takes the earlier offset; a skipped one is invalid. */
  static ZoneOffset offsetOf(LocalDateTime clock, ZoneId zone) throws UnfitValueException {
    return offsetOf(clock, zone, "wallClockZone");
  }

  /** The error calls the zone by the given words. */
  static ZoneOffset offsetOf(LocalDateTime clock, ZoneId zone, String called)
      throws UnfitValueException {
    if (zone instanceof ZoneOffset) {
      return (ZoneOffset) zone;
    }
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(clock);
    if (offsets.isEmpty()) {
      throw UnfitValueException.invalid("is a time that " + called + " " + zone + " skips");
    }
    return offsets.get(0);
  }

  /** An offset would make new rules each time that it was asked for them. */
  static LocalDateTime at(Instant instant, ZoneId zone) {
    return zone instanceof ZoneOffset
        ? LocalDateTime.ofEpochSecond(
            instant.getEpochSecond(), instant.getNano(), (ZoneOffset) zone)
        : LocalDateTime.ofInstant(instant, zone);
  }

  /**
   * Names the usual classes, because the JVM remembers one interface for each class: tasks that
   * cast a value to two of them in turn slow each other down.
   */
  @SuppressWarnings({
    "JavaInstantGetSecondsGetNano",
    "JavaLocalDateTimeGetNano",
    "JavaLocalTimeGetNano"
  })
  public static int nanoOf(Object time) {
    if (time instanceof Instant) {
      return ((Instant) time).getNano();
    }
    if (time instanceof LocalDateTime) {
      return ((LocalDateTime) time).getNano();
    }
    return time instanceof LocalTime
        ? ((LocalTime) time).getNano()
        : ((Temporal) time).get(ChronoField.NANO_OF_SECOND);
  }

  /**
   * The two passes of a repeated hour look the same, and {@link #offsetOf} takes both for the
   * first.
   */
  static LocalDateTime toWallClock(Instant instant, ConversionContext context)
      throws UnfitValueException {
    ZoneId zone = context.zone();
    LocalDateTime clock = at(instant, zone);
    if (!(zone instanceof ZoneOffset) && !clock.toInstant(offsetOf(clock, zone)).equals(instant)) {
      context.dropDigits(
          "is in the second pass of a time that wallClockZone "
              + zone
              + " repeats, so it would come back as the first");
    }
    return clock;
  }

  static LocalDate toDate(LocalDateTime clock, ConversionContext context)
      throws UnfitValueException {
    if (!clock.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      context.dropDigits("has a time of day, which a date would drop");
    }
    return clock.toLocalDate();
  }

  static LocalDate firstDayOf(long year) throws UnfitValueException {
    if (year == 0) {
      throw UnfitValueException.invalid("stands for no year");
    }
    return LocalDate.of(Math.toIntExact(year), 1, 1);
  }

  static Long toYear(LocalDate date, ConversionContext context) throws UnfitValueException {
    if (date.getYear() == 0) {
      throw UnfitValueException.invalid("is in the year 0, which stands for no year");
    }
    if (date.getDayOfYear() != 1) {
      context.dropDigits("has a month and day, which a year would drop");
    }
    return (long) date.getYear();
  }

  static LocalTime toTimeOfDay(Duration elapsed) throws UnfitValueException {
    if (elapsed.isNegative() || elapsed.compareTo(DAY) >= 0) {
      throw UnfitValueException.invalid("is not a time of day");
    }
    return LocalTime.ofNanoOfDay(elapsed.toNanos());
  }

  static Long toMicros(Duration elapsed, ConversionContext context) throws UnfitValueException {
    try {
      long micros = Epochs.toMicros(elapsed);
      if (Epochs.durationOfMicros(micros).equals(elapsed)) {
        return micros;
      }
      context.dropDigitsBelowMicrosecond();
      // A span is an amount, so it shrinks towards zero.
      return elapsed.isNegative() ? micros + 1 : micros;
    } catch (ArithmeticException e) {
      throw UnfitValueException.invalid("overflows 64-bit microseconds");
    }
  }
}
