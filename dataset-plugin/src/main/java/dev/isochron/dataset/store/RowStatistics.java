package dev.isochron.dataset.store;

import java.io.Serializable;
import java.time.Instant;
import java.util.Collection;

/** A number of rows, and the least and greatest of the times by which they are partitioned. */
public final class RowStatistics implements Serializable {
  private final long rows;
  private final Instant least;
  private final Instant greatest;

  public RowStatistics(long rows, Instant least, Instant greatest) {
    this.rows = rows;
    this.least = least;
    this.greatest = greatest;
  }

  /** The sum for one or more files. */
  public static RowStatistics of(Collection<ManifestEntry> files) {
    return files.stream().map(ManifestEntry::statistics).reduce(RowStatistics::plus).get();
  }

  public RowStatistics plus(RowStatistics other) {
    return new RowStatistics(
        rows + other.rows,
        least.isAfter(other.least) ? other.least : least,
        greatest.isBefore(other.greatest) ? other.greatest : greatest);
  }

  public long rows() {
    return rows;
  }

  public Instant least() {
    return least;
  }

  public Instant greatest() {
    return greatest;
  }
}
