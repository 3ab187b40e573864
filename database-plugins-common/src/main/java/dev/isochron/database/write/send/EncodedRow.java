package dev.isochron.database.write.send;

import io.cdap.cdap.api.data.format.StructuredRecord;

/** Checked column values, and the record that they came from, for an error or a reject. */
public final class EncodedRow {
  final StructuredRecord record;
  final Object[] values;

  public EncodedRow(StructuredRecord record, Object[] values) {
    this.record = record;
    this.values = values;
  }

  public StructuredRecord record() {
    return record;
  }

  public Object[] values() {
    return values;
  }
}
