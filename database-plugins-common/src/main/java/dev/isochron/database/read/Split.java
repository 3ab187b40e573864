package dev.isochron.database.read;

import dev.isochron.database.read.incremental.Overlap;
import dev.isochron.database.read.query.Condition;
import java.io.Serializable;
import javax.annotation.Nullable;

/** One task's share of a read. */
public final class Split implements Serializable {
  public static final Split WHOLE = new Split(Condition.ALWAYS, Condition.ALWAYS, null, null);

  /** On the key of the splits. */
  final Condition range;

  /** On the incremental column. */
  final Condition window;

  @Nullable final String snapshot;

  /** Null unless the read is incremental. */
  @Nullable final Overlap overlap;

  Split(Condition range, Condition window, @Nullable String snapshot, @Nullable Overlap overlap) {
    this.range = range;
    this.window = window;
    this.snapshot = snapshot;
    this.overlap = overlap;
  }
}
