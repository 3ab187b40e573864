package dev.isochron.database.read.incremental;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/**
 * The watermark of an incremental read: the greatest value that it has seen, and the rows near that
 * value, among which others may yet be committed. The next run reads that overlap again.
 */
public final class Watermark implements Serializable {
  @Nullable private final String value;
  @Nullable private final BigDecimal overlapStart;
  @Nullable private final OverlapDigests overlap;

  /** One with no overlap: every row up to the value counts as read. */
  public Watermark(@Nullable String value) {
    this.value = value;
    this.overlapStart = null;
    this.overlap = null;
  }

  public Watermark(
      @Nullable String value, @Nullable BigDecimal overlapStart, OverlapDigests overlap) {
    this.value = value;
    this.overlapStart = overlapStart;
    this.overlap = overlap;
  }

  /** Exact text, as incrementalAfter takes it. Empty if the runs so far have found no value. */
  public Optional<String> value() {
    return Optional.ofNullable(value);
  }

  /** A number, or seconds since 1970. Empty if the overlap has every row. */
  public Optional<BigDecimal> overlapStart() {
    return Optional.ofNullable(overlapStart);
  }

  /** The rows that were read from the overlap's start on, and those with NULL. */
  public Optional<OverlapDigests> overlap() {
    return Optional.ofNullable(overlap);
  }

  /** The same watermark, once the run's splits have told what they read. */
  public Watermark remembering(List<OverlapDigests> splits) {
    return new Watermark(value, overlapStart, OverlapDigests.union(splits));
  }
}
