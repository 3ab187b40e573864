package dev.isochron.dataset.read;

import dev.isochron.dataset.store.RowStatistics;
import java.io.Serializable;
import java.time.Instant;

/** The times from one, inclusive, to another, exclusive. */
public final class TimeRange implements Serializable {
  public static final TimeRange ALL = new TimeRange(Instant.MIN, Instant.MAX);

  private final Instant from;
  private final Instant to;

  public TimeRange(Instant from, Instant to) {
    this.from = from;
    this.to = to;
  }

  boolean contains(Instant time) {
    return !time.isBefore(from) && time.isBefore(to);
  }

  boolean covers(RowStatistics statistics) {
    return contains(statistics.least()) && contains(statistics.greatest());
  }

  boolean touches(RowStatistics statistics) {
    return from.isBefore(to)
        && !statistics.greatest().isBefore(from)
        && statistics.least().isBefore(to);
  }
}
