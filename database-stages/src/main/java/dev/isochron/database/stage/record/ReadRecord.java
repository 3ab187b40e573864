package dev.isochron.database.stage.record;

import dev.isochron.database.read.incremental.RowHistory;
import dev.isochron.support.source.SourceRecord;
import io.cdap.cdap.api.data.format.StructuredRecord;
import javax.annotation.Nullable;

/** A record that a database source has read, and whether an earlier incremental run read it too. */
public final class ReadRecord extends SourceRecord {
  private final RowHistory history;

  ReadRecord(StructuredRecord record, @Nullable String error, RowHistory history) {
    super(record, error);
    this.history = history;
  }

  public RowHistory history() {
    return history;
  }
}
