package dev.isochron.transfer.copy;

import dev.isochron.database.table.Table;
import javax.annotation.Nullable;

/** One table that a user wants copied. */
public final class TableRequest {
  final Table source;
  @Nullable final String target;
  final CopyOptions options;

  /** With no target, it gets the source's name. */
  public TableRequest(Table source, @Nullable String target, CopyOptions options) {
    this.source = source;
    this.target = target;
    this.options = options;
  }
}
