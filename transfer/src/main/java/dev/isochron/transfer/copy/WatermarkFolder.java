package dev.isochron.transfer.copy;

import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.incremental.Watermark;
import dev.isochron.database.read.incremental.WatermarkFile;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.fault.PropertyNames;
import dev.isochron.values.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The local folder in which incremental copies keep their watermarks, in the format that pipelines
 * use.
 */
public final class WatermarkFolder implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WatermarkFolder.class);

  /** Holds the next watermark from just before a commit until its outcome is known. */
  private static final String PENDING = ".pending";

  private final Path own;
  private final Path ofPipelines;
  @Nullable private FileChannel lock;

  /**
   * The second folder is the file set in which copies that ran as pipelines have left theirs. It is
   * only read.
   */
  public WatermarkFolder(Path own, Path ofPipelines) {
    this.own = own;
    this.ofPipelines = ofPipelines;
  }

  /**
   * Waits for any other copy between these servers, which could deliver the same rows. It lasts
   * until {@link #close}.
   */
  void lock(String servers) {
    try {
      if (lock == null) {
        lock =
            FileChannel.open(
                Files.createDirectories(own).resolve(Sha256.of(servers) + ".lock"),
                StandardOpenOption.CREATE,
                StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
          LOG.warn("Waiting for another incremental copy between the same databases.");
          lock.lock();
        }
      }
    } catch (IOException e) {
      throw unusable(own, e);
    }
  }

  /**
   * The plan, going on from the newest watermark, and knowing of any run that may have delivered
   * rows beyond that.
   */
  ReadPlan resume(ReadPlan plan, WatermarkFile file, TypeTable types) {
    try {
      Optional<Path> saved =
          newest(Stream.of(own.resolve(file.name()), ofPipelines.resolve(file.name())));
      ReadPlan resumed = saved.isPresent() ? plan.after(read(saved.get(), file), types) : plan;
      Optional<Path> unfinished =
          newest(Stream.concat(Stream.of(pending(file)), deliveredByPipelines(file).stream()));
      boolean isNewer =
          unfinished.isPresent()
              && (!saved.isPresent()
                  || unfinished.get().toFile().lastModified()
                      >= saved.get().toFile().lastModified());
      return isNewer ? resumed.afterUnfinished(read(unfinished.get(), file), types) : resumed;
    } catch (IOException e) {
      throw unusable(ofPipelines, e);
    }
  }

  /**
   * A pipeline's run leaves such a folder if it ends between a sink's commit and saving its
   * watermark.
   */
  private List<Path> deliveredByPipelines(WatermarkFile file) throws IOException {
    List<Path> found = new ArrayList<>();
    if (Files.isDirectory(ofPipelines)) {
      try (DirectoryStream<Path> runs = Files.newDirectoryStream(ofPipelines, "pending-*")) {
        for (Path run : runs) {
          try (DirectoryStream<Path> markers = Files.newDirectoryStream(run, "delivered-*")) {
            if (markers.iterator().hasNext()) {
              found.add(run.resolve(file.name()));
            }
          }
        }
      }
    }
    return found;
  }

  private static Optional<Path> newest(Stream<Path> files) {
    return files
        .filter(Files::exists)
        .max(Comparator.comparingLong(path -> path.toFile().lastModified()));
  }

  private static Watermark read(Path path, WatermarkFile file) {
    try (InputStream content = Files.newInputStream(path)) {
      return file.parseOfAnyServer(content);
    } catch (IOException e) {
      throw new FaultException(
          "The watermark "
              + path
              + " cannot be used: "
              + MessageText.message(String.valueOf(e.getMessage())),
          "Set {incrementalAfter} for one run, which saves a new one.",
          PropertyNames.INCREMENTAL_COLUMN);
    }
  }

  /** Before the commit, which the process may not outlive. */
  void prepare(WatermarkFile file, Watermark next) {
    Path partial = own.resolve(file.name() + ".new");
    try {
      Files.write(
          partial,
          file.contentFor(next),
          StandardOpenOption.CREATE,
          StandardOpenOption.TRUNCATE_EXISTING,
          StandardOpenOption.SYNC);
      Files.move(partial, pending(file), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw unusable(partial, e);
    }
  }

  /** Once it is known whether the rows arrived. */
  void settle(WatermarkFile file, boolean hasArrived) {
    try {
      if (hasArrived) {
        Files.move(pending(file), own.resolve(file.name()), StandardCopyOption.ATOMIC_MOVE);
      } else {
        Files.deleteIfExists(pending(file));
      }
    } catch (IOException e) {
      throw unusable(pending(file), e);
    }
  }

  private Path pending(WatermarkFile file) {
    return own.resolve(file.name() + PENDING);
  }

  private static FaultException unusable(Path path, IOException cause) {
    return new FaultException(
        Fault.of(
                "Could not keep a watermark in "
                    + path
                    + ": "
                    + MessageText.message(cause.toString()),
                "Check that the disk has room, and that you may write there.")
            .in(Category.STORAGE));
  }

  @Override
  public void close() {
    try {
      if (lock != null) {
        lock.close();
        lock = null;
      }
    } catch (IOException e) {
      throw unusable(own, e);
    }
  }
}
