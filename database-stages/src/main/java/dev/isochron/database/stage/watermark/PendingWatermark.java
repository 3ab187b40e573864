package dev.isochron.database.stage.watermark;

import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.incremental.OverlapDigests;
import dev.isochron.database.read.incremental.Watermark;
import dev.isochron.database.read.incremental.WatermarkFile;
import dev.isochron.support.run.ClusterConfiguration;
import dev.isochron.support.run.Serialization;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The watermark of a run that has not yet succeeded. It is found with the splits, perhaps in
 * another JVM, and so reaches the stage as files.
 */
public final class PendingWatermark implements Serializable {
  static final String FOLDER_PREFIX = "pending-";

  /** The number of splits. Each adds a file when it has read its last row. */
  static final String SPLITS = "splits";

  /** Starts the names of the files that {@link DeliveryMarkers} leaves. */
  static final String DELIVERY_PREFIX = "delivered-";

  private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);

  final WatermarkFile file;

  /** The run's own, within the folder of the watermarks. */
  final String folder = FOLDER_PREFIX + UUID.randomUUID();

  private final URI watermarks;
  private final long validSince;

  /** The run ignores what other runs saved before this time, in milliseconds since 1970. */
  PendingWatermark(WatermarkFile file, URI watermarks, long validSince) {
    this.file = file;
    this.watermarks = watermarks;
    this.validSince = validSince;
  }

  static String fileOfSplit(int number) {
    return "split-" + number;
  }

  private FileSystem files(Configuration configuration) throws IOException {
    return new Path(watermarks).getFileSystem(ClusterConfiguration.of(configuration));
  }

  private Path own(String name) {
    return new Path(location(), name);
  }

  String location() {
    return new Path(new Path(watermarks), folder).toString();
  }

  public WatermarkLease lease(Configuration configuration) throws IOException {
    return WatermarkLease.take(files(configuration), own(file.leaseName()), LONGEST_WAIT);
  }

  /** The plan, going on from the saved watermark. The run must have the lease. */
  public ReadPlan resume(ReadPlan plan, TypeTable types, Configuration configuration)
      throws IOException {

    FileSystem files = files(configuration);
    Path saved = new Path(new Path(watermarks), file.name());
    ReadPlan resumed = isValid(files, saved) ? plan.after(read(files, saved), types) : plan;
    FileStatus[] left =
        files.globStatus(
            new Path(new Path(new Path(watermarks), FOLDER_PREFIX + "*"), file.name()));
    Arrays.sort(left, Comparator.comparingLong(FileStatus::getModificationTime));
    for (FileStatus other : left) {
      Path run = other.getPath().getParent();
      if (!run.getName().equals(folder) && isValid(files, run) && mayHaveDelivered(files, run)) {
        resumed = resumed.afterUnfinished(read(files, other.getPath()), types);
      }
    }
    return resumed;
  }

  private boolean isValid(FileSystem files, Path path) throws IOException {
    return files.exists(path) && files.getFileStatus(path).getModificationTime() >= validSince;
  }

  /** A killed run may have delivered its rows if all its splits had been read. */
  private static boolean mayHaveDelivered(FileSystem files, Path run) throws IOException {
    if (files.globStatus(new Path(run, DELIVERY_PREFIX + "*")).length > 0) {
      return true;
    }
    Path count = new Path(run, SPLITS);
    if (!files.exists(count) || files.getFileStatus(count).getLen() < Integer.BYTES) {
      return false;
    }
    try (DataInputStream in = files.open(count)) {
      for (int split = in.readInt() - 1; split >= 0; split--) {
        if (!files.exists(new Path(run, fileOfSplit(split)))) {
          return false;
        }
      }
    }
    return true;
  }

  private Watermark read(FileSystem files, Path path) {
    try (InputStream content = files.open(path)) {
      return file.parse(content);
    } catch (IOException e) {
      throw WatermarkStore.unusable(file, e);
    }
  }

  /**
   * False if this run has made its splits before. The first watermark then stays, since every read
   * has reached it.
   */
  public boolean write(Watermark watermark, int splits, Configuration configuration)
      throws IOException {
    FileSystem files = files(configuration);
    if (files.exists(own(file.name()))) {
      return false;
    }
    try (OutputStream out = files.create(own(file.name()), false)) {
      out.write(file.contentFor(watermark));
    }
    try (DataOutputStream out = files.create(own(SPLITS), false)) {
      out.writeInt(splits);
    }
    return true;
  }

  /** A retried task replaces what its earlier attempt wrote. */
  public void writeSplit(int number, OverlapDigests overlap, Configuration configuration)
      throws IOException {
    try (OutputStream out = files(configuration).create(own(fileOfSplit(number)), true)) {
      out.write(Serialization.toBytes(overlap));
    }
  }
}
