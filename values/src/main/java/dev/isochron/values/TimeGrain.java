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

  /** The start of the period after the one that starts here. */
  public LocalDateTime next(LocalDateTime start) {
    return start.plus(1, ChronoUnit.valueOf(name() + "S"));
  }

  /** Names the period that starts here, as in {@code 2024_03}. A year before 0 starts with m. */
  public String label(LocalDateTime start) {
    int[] parts = {
      start.getMonthValue(), start.getDayOfMonth(), start.getHour(), start.getMinute()
    };
    StringBuilder label = new StringBuilder(start.getYear() < 0 ? "m" : "");
    label.append(String.format(Locale.ROOT, "%04d", Math.abs(start.getYear())));
    for (int i = 0; compareTo(values()[i]) > 0; i++) {
      label.append(String.format(Locale.ROOT, "_%02d", parts[i]));
    }
    return label.toString();
  }

  public boolean isBelowDay() {
    return this == HOUR || this == MINUTE;
  }

  /** As an expression spells it. */
  public String function() {
    return name().toLowerCase(Locale.ROOT);
  }
}
