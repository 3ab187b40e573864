package dev.isochron.transfer.compare;

import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;

/** The columns or the key that the user named cannot be used. */
public final class ColumnChoiceException extends FaultException {
  ColumnChoiceException(String problem, String remedy) {
    super(Fault.of(problem, remedy).in(Category.SETTINGS));
  }
}
