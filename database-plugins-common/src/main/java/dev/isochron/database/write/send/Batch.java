package dev.isochron.database.write.send;

import dev.isochron.database.mapping.RowSize;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Rows that wait to be sent together, bounded by their number and their bytes. */
final class Batch {
  private static final long BYTES = 2 << 20;

  /** As UTF-8, with its SQL, this stays below Redshift's limit of 16 MB for a statement. */
  private static final long BULK_BYTES = 8 << 20;

  private final int mostRows;
  private final long mostBytes;
  private final List<EncodedRow> rows = new ArrayList<>();
  private long bytes;

  /** Sends the rows. It must not keep the list, which is reused. */
  @FunctionalInterface
  interface Dispatch {
    void send(List<EncodedRow> rows) throws SQLException;
  }

  private Batch(int mostRows, long mostBytes) {
    this.mostRows = mostRows;
    this.mostBytes = mostBytes;
  }

  static Batch ordinary(int mostRows) {
    return new Batch(mostRows, BYTES);
  }

  static Batch bulk(int mostRows) {
    return new Batch(mostRows, BULK_BYTES);
  }

  /** A row that is over the limit of bytes travels alone. */
  void add(EncodedRow row, Dispatch dispatch) throws SQLException {
    long size = RowSize.of(row.values);
    if (bytes + size > mostBytes) {
      flush(dispatch);
    }
    rows.add(row);
    bytes += size;
    if (rows.size() >= mostRows || bytes >= mostBytes) {
      flush(dispatch);
    }
  }

  void flush(Dispatch dispatch) throws SQLException {
    if (rows.isEmpty()) {
      return;
    }
    try {
      dispatch.send(rows);
    } finally {
      rows.clear();
      bytes = 0;
    }
  }
}
