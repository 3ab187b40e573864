package dev.isochron.database.mapping;

import java.util.Arrays;
import java.util.BitSet;

/** A multiset of {@link RowHasher} values, at eight bytes each. */
public final class DigestSet {
  private final long[] sorted;
  private final BitSet taken = new BitSet();

  /** Takes over the array. */
  public DigestSet(long[] digests) {
    Arrays.sort(digests);
    sorted = digests;
  }

  /** Whether it was ever in the set. */
  public boolean contains(long digest) {
    return Arrays.binarySearch(sorted, digest) >= 0;
  }

  /** Removes one occurrence. False if none is left. */
  public boolean take(long digest) {
    int index = taken.nextClearBit(firstAtOrAbove(digest));
    if (index == sorted.length || sorted[index] != digest) {
      return false;
    }
    taken.set(index);
    return true;
  }

  public boolean isEmpty() {
    return taken.nextClearBit(0) == sorted.length;
  }

  private int firstAtOrAbove(long digest) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < digest) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
