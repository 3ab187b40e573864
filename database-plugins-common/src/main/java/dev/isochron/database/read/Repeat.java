package dev.isochron.database.read;

import dev.isochron.database.fault.Fault;
import dev.isochron.database.fault.FaultException;
import java.io.Serializable;
import javax.annotation.Nullable;

/** Says of a row that an earlier incremental run has read it, or may have. */
final class Repeat implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Its other columns may have changed since. */
  static final Repeat CERTAIN = new Repeat(null);

  @Nullable private final Fault doubt;

  private Repeat(@Nullable Fault doubt) {
    this.doubt = doubt;
  }

  /** The fault says why nobody can tell. */
  static Repeat possible(Fault doubt) {
    return new Repeat(doubt);
  }

  void requireCertain() {
    if (doubt != null) {
      throw new FaultException(doubt);
    }
  }
}
