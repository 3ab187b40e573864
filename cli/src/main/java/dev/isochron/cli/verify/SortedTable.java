package dev.isochron.cli.verify;

import dev.isochron.database.read.ResultRow;
import dev.isochron.database.read.RowReader;
import dev.isochron.database.table.Column;
import dev.isochron.values.Sha256;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One side, read once: its rows in a file, and their marks in order. */
final class SortedTable implements Closeable {
  /** For each side's marks. */
  private static final long SORT_BYTES = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 8);

  private final Side side;
  private final OpenTable table;
  private final ColumnPlan plan;
  private final RowFile rows;
  private final DigestSorter sorter;
  private final MessageDigest sha256 = Sha256.newDigest();

  /** By column, a sentence about the first value that could not be read. */
  private final Map<String, String> unreadable = new LinkedHashMap<>();

  private long count;

  SortedTable(Side side, OpenTable table, ColumnPlan plan, SpillFolder folder) throws IOException {
    this.side = side;
    this.table = table;
    this.plan = plan;
    rows = new RowFile(folder.newFile());
    sorter = new DigestSorter(folder, SORT_BYTES);
  }

  /** Reads the whole table, unless its thread is interrupted. */
  DigestSorter.Digests read() throws IOException {
    List<Column> columns = plan.pairs().stream().map(pair -> pair.columns().on(side)).toList();
    try (RowReader reader = table.read(Column.namesOf(columns))) {
      reader.header().requirePlannedKinds();
      return sorter.sort(
          () -> {
            if (Thread.currentThread().isInterrupted()) {
              throw new InterruptedIOException("The comparison has ended");
            }
            ResultRow row = reader.next();
            return row == null ? null : store(row);
          });
    }
  }

  private RowDigest store(ResultRow row) throws IOException {
    long position = rows.position();
    List<byte[]> fingerprints = new ArrayList<>(plan.pairs().size());
    for (int i = 0; i < plan.pairs().size(); i++) {
      ColumnPlan.Pair pair = plan.pairs().get(i);
      Cell cell = pair.forms().on(side).cell(row.get(i));
      if (cell.compared() instanceof Cell.Unreadable value) {
        unreadable.computeIfAbsent(
            pair.name(),
            name ->
                "Column %s of the %s table has a value that %s. Its rows count as different."
                    .formatted(ReportText.of(name), side, value.reason()));
      }
      byte[] fingerprint = ValueBytes.fingerprint(cell.compared(), sha256);
      fingerprints.add(fingerprint);
      rows.append(fingerprint, cell.shown());
    }
    count++;
    return RowDigest.of(fingerprints, plan.keySize(), position, sha256);
  }

  long count() {
    return count;
  }

  Collection<String> unreadable() {
    return unreadable.values();
  }

  List<RowFile.Stored> row(RowDigest digest) throws IOException {
    return rows.read(digest.position(), plan.pairs().size());
  }

  @Override
  public void close() throws IOException {
    sorter.close();
    rows.close();
  }
}
