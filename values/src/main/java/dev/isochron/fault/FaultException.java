package dev.isochron.fault;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/**
 * How the engine fails. It has no cause: CDAP shows the root cause as the run's headline, and a
 * driver's exception may quote a password.
 */
public class FaultException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final List<Fault> faults;

  public FaultException(Fault fault) {
    this(Collections.singletonList(fault));
  }

  private FaultException(List<Fault> faults) {
    super(faults.stream().map(Fault::toString).collect(Collectors.joining(" ")));
    this.faults = faults;
  }

  public static void throwIfAny(List<Fault> faults) {
    if (!faults.isEmpty()) {
      throw new FaultException(new ArrayList<>(faults));
    }
  }

  public final List<Fault> faults() {
    return faults;
  }
}
