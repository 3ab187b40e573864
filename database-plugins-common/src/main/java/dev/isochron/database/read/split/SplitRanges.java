package dev.isochron.database.read.split;

import dev.isochron.database.read.query.Condition;
import java.util.Collections;
import java.util.List;
import javax.annotation.Nullable;

/** One condition for each split. Every row meets exactly one of them. */
public final class SplitRanges {
  public static final SplitRanges NONE =
      new SplitRanges(Collections.singletonList(Condition.ALWAYS), 1, null);

  final List<Condition> ranges;

  /** The largest split's rows, divided by the average. It is 1 where that is not known. */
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
