package dev.isochron.values;

import java.io.Serializable;
import java.time.Duration;
import java.util.Objects;
import javax.annotation.Nullable;

/** An SQL interval. Months, days and time stay apart, because their lengths vary. */
public final class Interval implements Serializable {
  private final int months;
  private final int days;
  private final Duration time;

  public Interval(int months, int days, Duration time) {
    this.months = months;
    this.days = days;
    this.time = time;
  }

  /** Whole 24 hours become days, which must fit an int. Both parts have the same sign. */
  public static Interval ofDaysAndTime(Duration length) {
    int days = Math.toIntExact(length.abs().toDays()) * (length.isNegative() ? -1 : 1);
    return new Interval(0, days, length.minusDays(days));
  }

  public int months() {
    return months;
  }

  public int days() {
    return days;
  }

  public Duration time() {
    return time;
  }

  /** A day counts as 24 hours. */
  Duration toDuration() throws UnfitValueException {
    if (months != 0) {
      throw UnfitValueException.invalid("has months, which have no fixed length");
    }
    return time.plusDays(days);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Interval)) {
      return false;
    }
    Interval that = (Interval) other;
    return months == that.months && days == that.days && time.equals(that.time);
  }

  @Override
  public int hashCode() {
    return Objects.hash(months, days, time);
  }

  @Override
  public String toString() {
    return IntervalText.format(this);
  }
}
