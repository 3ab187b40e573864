package dev.isochron.cli.cdap;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A lock on a file of the home, which one holder at a time has. */
public final class HomeLock implements AutoCloseable {
  /** Closing a second channel to a file would free the lock that this process has on it. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private static final long POLL_MILLIS = 100;

  private final Path file;
  private final FileChannel channel;

  private HomeLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  static Optional<HomeLock> tryOn(Path file) throws IOException {
    if (!HELD.add(file)) {
      return Optional.empty();
    }
    boolean isTaken = false;
    try {
      FileChannel channel =
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      isTaken = channel.tryLock() != null;
      if (!isTaken) {
        channel.close();
      }
      return isTaken ? Optional.of(new HomeLock(file, channel)) : Optional.empty();
    } finally {
      if (!isTaken) {
        HELD.remove(file);
      }
    }
  }

  static HomeLock await(Path file) throws IOException {
    Optional<HomeLock> lock = tryOn(file);
    while (lock.isEmpty()) {
      Pause.millis(POLL_MILLIS);
      lock = tryOn(file);
    }
    return lock.get();
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      HELD.remove(file);
    }
  }
}
