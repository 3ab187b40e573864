package dev.isochron.dataset;

import dev.isochron.dataset.folder.Folder;
import dev.isochron.dataset.folder.LocalFolder;
import dev.isochron.dataset.format.Compression;
import dev.isochron.dataset.format.FileSetFormat;
import dev.isochron.dataset.read.FileRecords;
import dev.isochron.dataset.read.FileScan;
import dev.isochron.dataset.read.TimeRange;
import dev.isochron.dataset.schema.SchemaUnion;
import dev.isochron.dataset.store.FileLoadSpec;
import dev.isochron.dataset.store.FileSetContents;
import dev.isochron.dataset.store.FileSetLayout;
import dev.isochron.dataset.store.ManifestEntry;
import dev.isochron.dataset.store.ManifestLog;
import dev.isochron.dataset.store.OnExisting;
import dev.isochron.dataset.store.Partition;
import dev.isochron.dataset.store.StagingFolder;
import dev.isochron.dataset.write.FileLoad;
import dev.isochron.dataset.write.TaskWriter;
import dev.isochron.values.PartitionExpression;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A file set that is written and read as the stages do it, with no CDAP. */
public record TestFileSet(Folder folder, FileSetFormat format, String partitionBy) {
  public static final Instant RUN_TIME = Instant.parse("2018-02-18T02:20:30Z");

  public static TestFileSet in(Path path, FileSetFormat format, String partitionBy) {
    return new TestFileSet(new LocalFolder(path), format, partitionBy);
  }

  public TestFileSet through(Folder other) {
    return new TestFileSet(other, format, partitionBy);
  }

  public FileLoadSpec spec(OnExisting onExisting) {
    return spec(onExisting, Compression.SNAPPY, UUID.randomUUID().toString(), null);
  }

  public FileLoadSpec spec(
      OnExisting onExisting, Compression compression, String run, Schema schema) {
    FileSetLayout layout =
        new FileSetLayout(
            "events", format, PartitionExpression.parsePeriod(partitionBy).orElse(null));
    return new FileLoadSpec(layout, compression, onExisting, run, RUN_TIME, schema);
  }

  /** Does all but the commit. */
  public FileLoad stage(FileLoadSpec spec, Iterable<StructuredRecord> records) throws IOException {
    FileLoad load = new FileLoad(folder, spec);
    load.begin();
    attempt(spec, "t0", "first", records);
    new StagingFolder(folder, spec.id()).commitAttempt("first", "t0");
    return load;
  }

  public void attempt(
      FileLoadSpec spec, String task, String attempt, Iterable<StructuredRecord> records)
      throws IOException {
    try (TaskWriter writer = new TaskWriter(folder, spec, task, attempt)) {
      for (StructuredRecord record : records) {
        writer.write(record);
      }
      writer.finish();
    }
  }

  public void write(OnExisting onExisting, StructuredRecord... records) throws IOException {
    FileLoadSpec spec = spec(onExisting);
    try {
      stage(spec, List.of(records)).publish();
    } finally {
      new FileLoad(folder, spec).abort();
    }
  }

  public FileSetContents contents() throws IOException {
    return new ManifestLog(folder).read();
  }

  public List<String> read() throws IOException {
    List<Schema> schemas = contents().schemas();
    return read(TimeRange.ALL, schemas.isEmpty() ? null : SchemaUnion.of("events", schemas));
  }

  public List<String> read(TimeRange range, Schema schema) throws IOException {
    FileScan scan = new FileScan("events", contents(), List.of(), range, schema);
    List<String> rows = new ArrayList<>();
    for (ManifestEntry file : scan.groups(folder).stream().flatMap(List::stream).toList()) {
      try (FileRecords records = scan.open(folder, file)) {
        for (StructuredRecord record = records.next(); record != null; record = records.next()) {
          rows.add(Rows.show(record));
        }
      }
    }
    return rows;
  }

  /** The files that a reader who knows no manifest would find. */
  public List<String> visibleFiles() throws IOException {
    List<String> paths =
        folder.list(".").keySet().stream().filter(name -> !name.startsWith("_")).toList();
    for (int depth = 0; depth < Partition.KEYS.size(); depth++) {
      List<String> deeper = new ArrayList<>();
      for (String path : paths) {
        folder.list(path).keySet().forEach(name -> deeper.add(path + "/" + name));
      }
      paths = deeper;
    }
    return paths;
  }

  public List<String> listedFiles() throws IOException {
    return contents().files().stream().map(ManifestEntry::path).toList();
  }
}
