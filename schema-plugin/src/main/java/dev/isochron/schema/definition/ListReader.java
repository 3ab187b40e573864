package dev.isochron.schema.definition;

import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads all the items of a list before it fails, so that one error names every bad one. */
public final class ListReader {
  private ListReader() {}

  public static <A, B> List<B> of(List<A> items, Function<A, B> reading) {
    List<B> results = new ArrayList<>();
    List<Fault> faults = new ArrayList<>();
    for (A item : items) {
      try {
        results.add(reading.apply(item));
      } catch (FaultException e) {
        faults.addAll(e.faults());
      }
    }
    FaultException.throwIfAny(faults);
    return results;
  }
}
