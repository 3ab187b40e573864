package dev.isochron.database.read.split;

import dev.isochron.database.read.query.BoundValue;
import java.util.Collections;
import java.util.List;

/** The keys at which a read is split. */
final class SplitPoints {
  static final SplitPoints NONE = new SplitPoints(Collections.emptyList(), 1);

  final List<BoundValue> keys;

  /** The largest split's rows, divided by the average. It is 1 where that is not known. */
  final double skew;

  SplitPoints(List<BoundValue> keys, double skew) {
    this.keys = keys;
    this.skew = skew;
  }
}
