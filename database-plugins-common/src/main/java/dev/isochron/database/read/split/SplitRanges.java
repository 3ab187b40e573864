package dev.isochron.database.read.split;

import dev.isochron.database.read.query.Condition;
import java.util.Collections;
import java.util.List;
import javax.annotation.Nullable;

/** Conditions that between them hold once for every row that is to be read. */
public final class SplitRanges {
  public static final SplitRanges NONE =
      new SplitRanges(Collections.singletonList(Condition.ALWAYS), 1, null);

  final List<Condition> ranges;

  /** How many times its fair share the largest range holds, as far as that is known. */
  final double skew;

  /** Holds for the rows that a user's bounds leave out. */
  @Nullable final Condition leftOut;

  SplitRanges(List<Condition> ranges, double skew, @Nullable Condition leftOut) {
    this.ranges = ranges;
    this.skew = skew;
    this.leftOut = leftOut;
  }

  public List<Condition> ranges() {
    return ranges;
  }

  public double skew() {
    return skew;
  }

  @Nullable
  public Condition leftOut() {
    return leftOut;
  }
}
