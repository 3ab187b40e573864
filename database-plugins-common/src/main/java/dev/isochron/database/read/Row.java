package dev.isochron.database.read;

import io.cdap.cdap.api.data.format.StructuredRecord;
import javax.annotation.Nullable;

/** A row that was read: a record for the output, or its text and a reason for the error output. */
public final class Row {
  private final StructuredRecord record;
  @Nullable private final String error;

  public Row(StructuredRecord record, @Nullable String error) {
    this.record = record;
    this.error = error;
  }

  public StructuredRecord record() {
    return record;
  }

  /** Null for a good row. */
  @Nullable
  public String error() {
    return error;
  }
}
