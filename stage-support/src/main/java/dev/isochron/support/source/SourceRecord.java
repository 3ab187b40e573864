package dev.isochron.support.source;

import dev.isochron.database.read.incremental.RepeatedRow;
import io.cdap.cdap.api.data.format.StructuredRecord;
import javax.annotation.Nullable;

/** A row that was read: a record for the output, or its text and a reason for the error output. */
public final class SourceRecord {
  private final StructuredRecord record;
  @Nullable private final String error;
  @Nullable private final RepeatedRow repeat;

  public SourceRecord(StructuredRecord record, @Nullable String error) {
    this(record, error, null);
  }

  private SourceRecord(
      StructuredRecord record, @Nullable String error, @Nullable RepeatedRow repeat) {
    this.record = record;
    this.error = error;
    this.repeat = repeat;
  }

  public SourceRecord asRepeat(RepeatedRow how) {
    return new SourceRecord(record, error, how);
  }

  public StructuredRecord record() {
    return record;
  }

  /** Null for a good row. */
  @Nullable
  public String error() {
    return error;
  }

  /**
   * Whether the sinks should get it. Those that append get no row that an earlier run gave them,
   * and this fails if nobody can tell.
   */
  public boolean isFor(boolean sinksTakeRepeats) {
    if (repeat == null || sinksTakeRepeats) {
      return true;
    }
    repeat.requireCertain();
    return false;
  }
}
