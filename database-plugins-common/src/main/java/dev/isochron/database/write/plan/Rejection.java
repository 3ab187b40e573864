package dev.isochron.database.write.plan;

import dev.isochron.fault.Fault;
import io.cdap.cdap.api.data.format.StructuredRecord;
import javax.annotation.Nullable;

/** A record that cannot be written, and why. It has no stack trace: a load can meet millions. */
public final class Rejection extends Exception {
  private static final long serialVersionUID = 1L;

  final transient StructuredRecord record;
  @Nullable final String column;
  final Fault fault;

  public Rejection(StructuredRecord record, @Nullable String column, Fault fault) {
    super(null, null, false, false);
    this.record = record;
    this.column = column;
    this.fault = fault;
  }

  public Fault fault() {
    return fault;
  }
}
