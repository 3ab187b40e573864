package dev.isochron.dataset.read;

import dev.isochron.dataset.folder.Folder;
import dev.isochron.dataset.format.FileSetFormat;
import dev.isochron.dataset.format.RecordDecoder;
import dev.isochron.dataset.store.FileSetContents;
import dev.isochron.dataset.store.FileSetLayout;
import dev.isochron.dataset.store.ManifestEntry;
import dev.isochron.dataset.store.ManifestLog;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/** What a source reads from a file set, fixed when its run starts. It travels to the tasks. */
public final class FileScan implements Serializable {
  private static final long GROUP_BYTES = 64 << 20;

  /** What opening a file costs, as bytes that could be read meanwhile. */
  private static final long OPENING_BYTES = 256 << 10;

  private final String dataset;
  @Nullable private final FileSetLayout layout;
  private final long lastManifest;
  private final Set<String> dropped;
  private final TimeRange range;
  @Nullable private final Schema schema;

  /** Throws a {@link FaultException} if a file in the range cannot be read with the schema. */
  public FileScan(
      String dataset,
      FileSetContents contents,
      Collection<String> dropped,
      TimeRange range,
      @Nullable Schema schema) {
    this.dataset = dataset;
    this.layout = contents.layout().orElse(null);
    this.lastManifest = contents.number();
    this.dropped = new HashSet<>(dropped);
    this.range = range;
    this.schema = schema;
    if (layout != null && schema != null) {
      FileSetFormat format = layout.format();
      filesIn(contents).stream()
          .map(ManifestEntry::schema)
          .distinct()
          .forEach(written -> RecordDecoder.of(dataset, format, written, schema));
    }
  }

  /** The layout and the schema are null only for a file set with no files. */
  public FileRecords open(Folder folder, ManifestEntry file) throws IOException {
    Schema wanted = Objects.requireNonNull(schema);
    return new FileRecords(folder, dataset, Objects.requireNonNull(layout), file, wanted, range);
  }

  private List<ManifestEntry> filesIn(FileSetContents contents) {
    return contents.partitions().values().stream()
        .flatMap(List::stream)
        .filter(
            file ->
                file.statistics().rows() > 0
                    && range.touches(file.statistics())
                    && !dropped.contains(file.path()))
        .collect(Collectors.toList());
  }

  /** The files in the range, in partition order, as one group for each task. */
  public List<List<ManifestEntry>> groups(Folder folder) throws IOException {
    List<List<ManifestEntry>> groups = new ArrayList<>();
    long room = 0;
    for (ManifestEntry file : filesIn(new ManifestLog(folder).readUpTo(lastManifest))) {
      long cost = file.bytes() + OPENING_BYTES;
      if (cost > room) {
        groups.add(new ArrayList<>());
        room = GROUP_BYTES;
      }
      groups.get(groups.size() - 1).add(file);
      room -= cost;
    }
    return groups;
  }
}
