package dev.isochron.database.write.plan;

import dev.isochron.database.row.Row;
import dev.isochron.fault.Fault;
import javax.annotation.Nullable;

/** A row that cannot be written, and why. It has no stack trace: a load can meet millions. */
public final class Rejection extends Exception {
  final transient Row row;
  @Nullable final String column;
  final Fault fault;
  private boolean isOfForeignValue;

  public Rejection(Row row, @Nullable String column, Fault fault) {
    super(null, null, false, false);
    this.row = row;
    this.column = column;
    this.fault = row.origin().map(origin -> fault.after(origin + ".")).orElse(fault);
  }

  /** For a value that the column cannot hold under any rule, and that is not NULL. */
  public Rejection ofForeignValue() {
    isOfForeignValue = true;
    return this;
  }

  public boolean isOfForeignValue() {
    return isOfForeignValue;
  }

  public Fault fault() {
    return fault;
  }
}
