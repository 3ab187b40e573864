package dev.isochron.values;

import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** How much time a partition covers. */
public enum TimeGrain {
  YEAR,
  MONTH,
  DAY,
  HOUR,
  MINUTE;

  /** The start of the period that holds this time. */
  public LocalDateTime floor(LocalDateTime clock) {
    switch (this) {
      case YEAR:
        return clock.truncatedTo(ChronoUnit.DAYS).withDayOfYear(1);
      case MONTH:
        return clock.truncatedTo(ChronoUnit.DAYS).withDayOfMonth(1);
      case DAY:
        return clock.truncatedTo(ChronoUnit.DAYS);
      case HOUR:
        return clock.truncatedTo(ChronoUnit.HOURS);
      default:
        return clock.truncatedTo(ChronoUnit.MINUTES);
    }
  }

  public boolean isBelowDay() {
    return this == HOUR || this == MINUTE;
  }

  /** As an expression spells it. */
  public String function() {
    return name().toLowerCase(Locale.ROOT);
  }
}
