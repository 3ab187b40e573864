package dev.isochron.database.stage.watermark;

import dev.isochron.database.connect.watchdog.Threads;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps two runs from going on from one watermark. Each renews a file in its own folder, and then
 * looks for another's, so the file system need not create files atomically.
 */
public final class WatermarkLease implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WatermarkLease.class);
  private static final long RENEWAL_MILLIS = 2000;

  /** A killed run holds its watermark for this long. */
  private static final long TERM_MILLIS = 30_000;

  private final FileSystem files;
  private final Path own;
  private final CountDownLatch closing = new CountDownLatch(1);
  private final Thread keeper = new Thread(this::keep, "isochron-mark-lease");

  private WatermarkLease(FileSystem files, Path own) {
    this.files = files;
    this.own = own;
  }

  /** Waits for any run that has a file of the same name in a neighbouring folder. */
  static WatermarkLease take(FileSystem files, Path own, Duration longestWait) throws IOException {
    WatermarkLease lease = new WatermarkLease(files, own);
    long end = System.nanoTime() + longestWait.toNanos();
    for (boolean isFirstTry = true; !lease.tryToTake(); isFirstTry = false) {
      if (end - System.nanoTime() <= 0) {
        throw new FaultException(
            "Another run of this pipeline is still reading from the same watermark, and both would deliver its rows.",
            "Run it again when the other has ended.",
            PropertyNames.INCREMENTAL_COLUMN);
      }
      if (isFirstTry) {
        LOG.warn(
            "Waiting up to {} s for another run of this pipeline, which reads from the same watermark.",
            TimeUnit.MILLISECONDS.toSeconds(longestWait.toMillis()));
      }
      pause();
    }
    lease.keeper.setDaemon(true);
    lease.keeper.start();
    return lease;
  }

  private boolean tryToTake() throws IOException {
    renew();
    // By the file system's clock, which the two machines share.
    long now = files.getFileStatus(own).getModificationTime();
    Path folder = own.getParent();
    for (FileStatus other :
        files.globStatus(new Path(new Path(folder.getParent(), "*"), own.getName()))) {
      if (!other.getPath().getParent().getName().equals(folder.getName())
          && now - other.getModificationTime() < TERM_MILLIS) {
        files.delete(own, false);
        return false;
      }
    }
    return true;
  }

  /** Of a random length, or two runs that started together would keep meeting. */
  private static void pause() throws InterruptedIOException {
    try {
      Thread.sleep(ThreadLocalRandom.current().nextLong(RENEWAL_MILLIS / 2));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The run was stopped while it waited for another");
    }
  }

  private void renew() throws IOException {
    try (OutputStream out = files.create(own, true)) {
      out.write('\n');
    }
  }

  private void keep() {
    try {
      while (!closing.await(RENEWAL_MILLIS, TimeUnit.MILLISECONDS)) {
        try {
          renew();
        } catch (IOException e) {
          LOG.debug("Could not renew {}: {}", own, e.toString());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** The file stays until the run's folder goes, after its watermark is saved. */
  @Override
  public void close() {
    closing.countDown();
    if (!Threads.hasEnded(keeper)) {
      keeper.interrupt();
    }
  }
}
