package dev.isochron.transfer.copy;

import dev.isochron.database.write.publish.RowCounts;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** What a {@link RemoteRange} tells the copier: its counts, or why it failed. */
public final class RangeOutcome implements Serializable {
  long read;
  long written;
  long rejected;
  final Map<String, Long> truncated = new HashMap<>();
  final Map<String, Long> invalid = new HashMap<>();
  final Map<String, Long> emptied = new HashMap<>();
  final List<Fault> faults = new ArrayList<>();

  RangeOutcome() {}

  /** Tells the observer what the range did, or throws its failure. */
  public RowCounts replay(RangeCopy.Observer observer) {
    observer.read(read);
    FaultException.throwIfAny(faults);
    repeat(truncated, observer::truncated);
    repeat(invalid, observer::invalid);
    repeat(emptied, observer::emptied);
    return new RowCounts(written, rejected);
  }

  private static void repeat(Map<String, Long> counts, Consumer<String> event) {
    counts.forEach(
        (column, count) -> LongStream.range(0, count).forEach(each -> event.accept(column)));
  }
}
