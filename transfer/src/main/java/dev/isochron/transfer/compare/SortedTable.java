package dev.isochron.transfer.compare;

import dev.isochron.database.read.ResultRow;
import dev.isochron.database.read.RowReader;
import dev.isochron.values.Sha256;
import dev.isochron.values.UnfitValueException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/** One table, read once: its rows in a file, and their digests in order. */
final class SortedTable implements Closeable {
  /** The memory for sorting one side's digests. */
  private static final long SORT_BYTES = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 8);

  final Side side;
  private final OpenTable source;

  /** By column, a sentence about the first value that could not be read. */
  final Map<String, String> unreadable = new LinkedHashMap<>();

  long count;

  private final ColumnPlan plan;
  private final RowFile rows;
  private final DigestSorter sorter;
  private final MessageDigest sha256 = Sha256.newDigest();
  private DigestSorter.Digests sorted = () -> null;
  private long returned;

  SortedTable(Side side, OpenTable source, ColumnPlan plan, Path folder) throws IOException {
    this.side = side;
    this.source = source;
    this.plan = plan;
    rows = new RowFile(Files.createTempFile(folder, "", ""));
    sorter = new DigestSorter(folder, SORT_BYTES);
  }

  /** Reads and sorts the whole table, unless its thread is interrupted. */
  SortedTable read() throws IOException {
    try (RowReader reader = source.read(plan.names.on(side))) {
      reader.header().requirePlannedKinds();
      sorted = sorter.sort(() -> store(reader.next()));
      return this;
    }
  }

  @Nullable
  private RowDigest store(@Nullable ResultRow row) throws IOException {
    ParallelReads.stopIfInterrupted();
    if (row == null) {
      return null;
    }
    long position = rows.position();
    List<byte[]> fingerprints = new ArrayList<>(plan.forms.size());
    for (int i = 0; i < plan.forms.size(); i++) {
      Cell cell = cell(i, row.get(i));
      byte[] fingerprint = ValueBytes.fingerprint(cell.compared, sha256);
      fingerprints.add(fingerprint);
      rows.append(fingerprint, cell.shown);
    }
    count++;
    return RowDigest.of(fingerprints, plan.keySize, position, sha256);
  }

  private Cell cell(int column, @Nullable Object value) {
    try {
      return plan.forms.get(column).on(side).cell(value);
    } catch (UnfitValueException e) {
      unreadable.computeIfAbsent(
          ReportText.of(plan.names.from().get(column)),
          name ->
              String.format(
                  "Column %s of the %s table has a value that %s. Its rows count as different.",
                  name, side, e.reason()));
      Object marker = Cell.Unreadable.in(side);
      return new Cell(marker, marker);
    }
  }

  /** The next digest in order, or null after the last. */
  @Nullable
  RowDigest next() throws IOException {
    RowDigest digest = sorted.next();
    if (digest != null) {
      returned++;
    } else if (returned != count) {
      // A cleaner of temporary files must not be able to make two tables equal.
      throw new IOException("Rows went missing from a temporary file");
    }
    return digest;
  }

  List<Cell> row(RowDigest digest) throws IOException {
    return rows.read(digest.position, plan.forms.size());
  }

  @Override
  public void close() throws IOException {
    sorter.close();
    rows.close();
  }
}
