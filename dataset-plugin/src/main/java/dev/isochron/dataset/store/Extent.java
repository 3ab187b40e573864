package dev.isochron.dataset.store;

import java.io.Serializable;
import java.time.Instant;
import java.util.Collection;

/** A number of rows, and the least and greatest of the times by which they are partitioned. */
public final class Extent implements Serializable {
  private static final long serialVersionUID = 1L;

  private final long rows;
  private final Instant least;
  private final Instant greatest;

  public Extent(long rows, Instant least, Instant greatest) {
    this.rows = rows;
    this.least = least;
    this.greatest = greatest;
  }

  /** Of at least one file. */
  public static Extent of(Collection<DataFile> files) {
    return files.stream().map(DataFile::extent).reduce(Extent::plus).get();
  }

  public Extent plus(Extent other) {
    return new Extent(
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
