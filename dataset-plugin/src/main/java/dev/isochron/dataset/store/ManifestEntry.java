package dev.isochron.dataset.store;

import dev.isochron.dataset.folder.Folder;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One file of rows, as a manifest lists it. */
public final class ManifestEntry implements Serializable {
  private static final Pattern NAME = Pattern.compile("part-[\\w.-]+");

  private final String path;
  private final long bytes;
  private final RowStatistics statistics;
  private final Schema schema;

  public ManifestEntry(String path, long bytes, RowStatistics statistics, Schema schema) {
    this.path = checked(path);
    this.bytes = bytes;
    this.statistics = statistics;
    this.schema = schema;
  }

  /** Files are read and deleted by what a manifest says, so it must not point elsewhere. */
  static String checked(String path) {
    partitionOf(path);
    if (!NAME.matcher(nameOf(path)).matches()) {
      throw new IllegalArgumentException("'" + path + "' is not a data file's path");
    }
    return path;
  }

  private static Partition partitionOf(String path) {
    return Partition.ofPath(path.substring(0, Math.max(0, path.lastIndexOf('/'))));
  }

  private static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** In the order of the files. */
  static Set<Schema> schemasOf(Collection<ManifestEntry> files) {
    return files.stream()
        .map(ManifestEntry::schema)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  public static boolean areAllGone(List<ManifestEntry> files, Folder folder) throws IOException {
    for (ManifestEntry file : files) {
      if (folder.exists(file.path())) {
        return false;
      }
    }
    return true;
  }

  /** Relative to the file set's folder. */
  public String path() {
    return path;
  }

  public String name() {
    return nameOf(path);
  }

  public Partition partition() {
    return partitionOf(path);
  }

  public long bytes() {
    return bytes;
  }

  public RowStatistics statistics() {
    return statistics;
  }

  /** The schema of the records that it was written from. */
  public Schema schema() {
    return schema;
  }
}
