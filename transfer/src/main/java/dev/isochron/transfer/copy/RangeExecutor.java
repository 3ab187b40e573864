package dev.isochron.transfer.copy;

import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.publish.RowCounts;

/** Runs a range somewhere other than on the copier's own thread, such as in a Spark task. */
@FunctionalInterface
public interface RangeExecutor {
  RowCounts run(RangeCopy range, WritePlan write, RangeCopy.Observer observer)
      throws InterruptedException;
}
