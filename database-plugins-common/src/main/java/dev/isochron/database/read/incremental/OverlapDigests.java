package dev.isochron.database.read.incremental;

import java.io.Serializable;
import java.util.List;
import java.util.stream.LongStream;

/** The rows that one incremental run has read and the next will meet again. */
public final class OverlapDigests implements Serializable {
  /** At 16 bytes each, they fit any heap and any task. */
  static final int MOST_ROWS = 1_000_000;

  /** For more rows than can be remembered. */
  public static final OverlapDigests UNKNOWN = new OverlapDigests(new long[0], new long[0], false);

  private final long[] rows;
  private final long[] keys;
  private final boolean isKnown;

  private OverlapDigests(long[] rows, long[] keys, boolean isKnown) {
    this.rows = rows;
    this.keys = keys;
    this.isKnown = isKnown;
  }

  public static OverlapDigests of(long[] rows, long[] keys) {
    return new OverlapDigests(rows, keys, true);
  }

  /** The digests of all of a run's splits. */
  public static OverlapDigests union(List<OverlapDigests> splits) {
    if (!splits.stream().allMatch(OverlapDigests::isKnown)
        || splits.stream().mapToLong(split -> split.rows.length).sum() > MOST_ROWS) {
      return UNKNOWN;
    }
    return of(
        splits.stream().flatMapToLong(split -> LongStream.of(split.rows)).toArray(),
        splits.stream().flatMapToLong(split -> LongStream.of(split.keys)).toArray());
  }

  public boolean isKnown() {
    return isKnown;
  }

  /** A digest of each row's values. */
  public long[] rows() {
    return rows.clone();
  }

  /** A digest of each row's primary key and incremental value. Empty for rows that have no key. */
  public long[] keys() {
    return keys.clone();
  }
}
