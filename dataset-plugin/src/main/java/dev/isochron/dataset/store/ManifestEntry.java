package dev.isochron.dataset.store;

import dev.isochron.dataset.folder.Folder;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Pattern;

/** One file of rows, as a manifest lists it. */
public final class ManifestEntry implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Pattern NAME = Pattern.compile("part-[\\w.-]+");

  private final String path;
  private final long bytes;
  private final RowStatistics extent;
  private final Schema schema;

  public ManifestEntry(String path, long bytes, RowStatistics extent, Schema schema) {
    this.path = checked(path);
    this.bytes = bytes;
    this.extent = extent;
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

  public static boolean areAllGone(List<ManifestEntry> files, Folder folder) throws IOException {
    for (ManifestEntry file : files) {
      if (folder.exists(file.path())) {
        return false;
      }
    }
    return true;
  }

  /** From the file set's folder. */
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

  public RowStatistics extent() {
    return extent;
  }

  /** The schema of the records that it was written from. */
  public Schema schema() {
    return schema;
  }
}
