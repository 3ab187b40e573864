package dev.isochron.database.read.incremental;

import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.io.Serializable;
import javax.annotation.Nullable;

/** Says of a row that an earlier incremental run has read it, or may have. */
public final class RepeatedRow implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Its other columns may have changed since. */
  static final RepeatedRow CERTAIN = new RepeatedRow(null);

  @Nullable private final Fault doubt;

  private RepeatedRow(@Nullable Fault doubt) {
    this.doubt = doubt;
  }

  /** The fault says why nobody can tell. */
  static RepeatedRow possible(Fault doubt) {
    return new RepeatedRow(doubt);
  }

  public void requireCertain() {
    if (doubt != null) {
      throw new FaultException(doubt);
    }
  }
}
