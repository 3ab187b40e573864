package dev.isochron.database.read.incremental;

import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.io.Serializable;
import javax.annotation.Nullable;

/** Whether an earlier incremental run has read a row. */
public final class RowHistory implements Serializable {
  public static final RowHistory NEW = new RowHistory(false, null);

  /** Its other columns may have changed since. */
  static final RowHistory REPEATED = new RowHistory(true, null);

  private final boolean mayBeRepeated;
  @Nullable private final Fault doubt;

  private RowHistory(boolean mayBeRepeated, @Nullable Fault doubt) {
    this.mayBeRepeated = mayBeRepeated;
    this.doubt = doubt;
  }

  /** The fault says why nobody can tell. */
  static RowHistory unknown(Fault doubt) {
    return new RowHistory(true, doubt);
  }

  /**
   * Whether the sinks should get the row. Those that append get none twice, and this fails if
   * nobody can tell.
   */
  public boolean isFor(boolean sinksTakeRepeats) {
    if (!mayBeRepeated || sinksTakeRepeats) {
      return true;
    }
    if (doubt != null) {
      throw new FaultException(doubt);
    }
    return false;
  }
}
