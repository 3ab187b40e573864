package dev.isochron.dataset.write;

import dev.isochron.dataset.folder.Folder;
import dev.isochron.dataset.format.RecordEncoder;
import dev.isochron.dataset.format.RowOutput;
import dev.isochron.dataset.store.FileLoadSpec;
import dev.isochron.dataset.store.ManifestEntry;
import dev.isochron.dataset.store.Partition;
import dev.isochron.dataset.store.RowStatistics;
import dev.isochron.dataset.store.StagingFolder;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.Nullable;
import org.apache.avro.generic.GenericRecord;

/** The files of one task attempt. Each holds rows of one partition and one schema. */
final class AttemptFiles {
  /** Readers give a file to one task, so a full one is closed and another begun. */
  private static final long FULL_BYTES = 128 << 20;

  private final Folder folder;
  private final FileLoadSpec spec;
  private final StagingFolder staging;
  private final String task;
  private final String attempt;
  private final List<OpenFile> open = new ArrayList<>();
  private final List<ManifestEntry> closed = new ArrayList<>();

  AttemptFiles(Folder folder, FileLoadSpec spec, String task, String attempt) throws IOException {
    this.folder = folder;
    this.spec = spec;
    this.task = task;
    this.attempt = attempt;
    staging = new StagingFolder(folder, spec.id());
    staging.startAttempt(attempt);
  }

  int openCount() {
    return open.size();
  }

  boolean isOpen(Partition partition, RecordEncoder encoder) {
    return find(partition, encoder) != null;
  }

  @Nullable
  private OpenFile find(Partition partition, RecordEncoder encoder) {
    for (OpenFile file : open) {
      if (file.partition.equals(partition) && file.encoder.equals(encoder)) {
        return file;
      }
    }
    return null;
  }

  void open(Partition partition, RecordEncoder encoder, Instant time) throws IOException {
    open.add(new OpenFile(partition, encoder, time));
  }

  void write(Partition partition, RecordEncoder encoder, GenericRecord row, Instant time)
      throws IOException {
    OpenFile file = find(partition, encoder);
    if (file == null) {
      open(partition, encoder, time);
      file = open.get(open.size() - 1);
    }
    file.out.write(row);
    file.statistics = file.statistics.plus(new RowStatistics(1, time, time));
    if (file.out.size() >= FULL_BYTES) {
      close(file);
    }
  }

  private void close(OpenFile file) throws IOException {
    open.remove(file);
    file.out.close();
    closed.add(
        new ManifestEntry(
            file.partition.path() + "/" + file.name,
            file.out.size(),
            file.statistics,
            file.encoder.schema()));
  }

  void closeAll() throws IOException {
    while (!open.isEmpty()) {
      close(open.get(0));
    }
  }

  void finish() throws IOException {
    closeAll();
    staging.finishAttempt(attempt, closed);
  }

  private final class OpenFile {
    final Partition partition;
    final RecordEncoder encoder;
    final String name = spec.fileName(task, open.size() + closed.size());
    final RowOutput out;
    RowStatistics statistics;

    OpenFile(Partition partition, RecordEncoder encoder, Instant time) throws IOException {
      this.partition = partition;
      this.encoder = encoder;
      String path = staging.pathOf(attempt, name);
      out = RowOutput.create(folder, path, spec.layout().format(), spec.compression(), encoder);
      statistics = new RowStatistics(0, time, time);
    }
  }
}
