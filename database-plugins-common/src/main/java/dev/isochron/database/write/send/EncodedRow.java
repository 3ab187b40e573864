package dev.isochron.database.write.send;

import dev.isochron.database.row.Row;

/** Checked column values, and the row that they came from, for an error or a reject. */
public final class EncodedRow {
  final Row source;
  final Object[] values;

  public EncodedRow(Row source, Object[] values) {
    this.source = source;
    this.values = values;
  }

  public Row source() {
    return source;
  }

  public Object[] values() {
    return values;
  }
}
